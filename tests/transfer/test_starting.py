import asyncio

import pytest

from farmdesk.errors import BadInput
from farmdesk.phones.leases import phone_lease
from farmdesk.runs.folder import RunFolder
from farmdesk.service.transfer.api import Transfer, TransferOrder
from tests.runs.helpers import WIFI_OFF, WIFI_ON, run_when, task_file
from tests.transfer.stored import store_run


@pytest.fixture
def order(workspace, tmp_path, connected):
    store_run(workspace, "first", kind="training", tasks=task_file(tmp_path, WIFI_OFF | {"max_steps": 1}, WIFI_ON))
    return TransferOrder(training="first", phones=connected, base="random", trained="idle", repeats=1, simulators=1)


async def test_the_four_runs_take_turns_at_the_phones_and_need_nobody_to_start_them(service, farmdesk, order):
    options = [f"--{key}={value}" for key, value in order.model_dump(exclude_unset=True, exclude={"training"}).items()]
    started = Transfer(**await asyncio.to_thread(farmdesk, "transfer", "start", "first", *options, "--json"))
    first, second = started.runs.base_real, started.runs.trained_real
    await service.pause_run(first)
    await run_when(service, second, lambda run: run.waiting == f"It comes after run {first}")
    assert [(phone.id, phone.holder) for phone in await service.list_phones() if phone.holder] == [
        (order.phones, first)
    ]
    assert (await service.stop_run(second)).state == "stopped"
    with pytest.raises(BadInput, match="has not finished"):
        await service.transfer_report(started.runs)
    for run in (second, first):
        await service.resume_run(run)
    made = await asyncio.to_thread(farmdesk, "transfer", "report", started.name, "--wait", "--json")
    simulators, real = made["simulators"], made["real"]
    assert (simulators["tasks"], simulators["trained"]["success"]["value"]) == (2, 0.5)
    assert (real["unpaired"], real["trained"]["unscored_by_cause"]) == (["wifi-on"], {"already_done": 1})
    assert (made["retained"], made["served"]) == (None, [order.phones])
    assert "served simulators" in made["notes"][0]
    assert await service.list_transfers() == [started]


async def test_bad_input_makes_none_of_the_runs(service, workspace, order):
    refusals = [
        ({"real_tasks": "starter"}, "needs a phone's state"),
        ({"tasks": "absent"}, "no task set or file"),
        ({"phones": f"sim:1,{order.phones}"}, "include simulators"),
        ({"base": "idle"}, "are the same agent"),
        ({"base": ""}, "has no checkpoint"),
        ({"name": "a/b"}, "cannot name a run"),
        ({"repeats": 0}, "repeats"),
    ]
    for change, why in refusals:
        with pytest.raises(BadInput, match=why):
            await service.start_transfer(order.model_copy(update=change))
    with phone_lease(workspace, order.phones).take("a script"), pytest.raises(BadInput, match="held by a script"):
        await service.start_transfer(order)
    assert list(workspace.runs.iterdir()) == [RunFolder(workspace, "first").path]
