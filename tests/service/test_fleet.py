import asyncio

import pytest

from farmdesk.actions import Action
from farmdesk.errors import BadInput, PhoneFault
from farmdesk.phones import adb
from farmdesk.phones.adb import Vitals, tools
from farmdesk.phones.duplicates import boot_of
from farmdesk.phones.leases import Lease, phone_lease
from farmdesk.records import Cause
from farmdesk.runs.phones import plan_phones
from farmdesk.service.fleet import health, patient
from farmdesk.service.fleet.condition import Condition
from farmdesk.service.fleet.starts import Starts
from farmdesk.service.local import open_service
from farmdesk.service.views import CANCELLED, PhoneSettings
from farmdesk.sim.shell import run_shell
from farmdesk.store.saved_phones import SavedPhones
from farmdesk.store.workspace_store import open_workspace
from farmdesk.tasks.model import Task
from tests.adb_fixtures import free_port
from tests.runs.helpers import until
from tests.service.helpers import events_of, listed, served, shown


def vitals(latency_ms=10.0, temperature_c=30.0):
    return Vitals("X1", "Model", latency_ms, 80, temperature_c)


async def test_of_a_list_those_that_answer_are_remembered_with_numbered_names_and_tags(adb_server, workspace):
    async with served(2) as (one, two):
        pasted = f"adb connect {one.address}\n\n127.0.0.1:{free_port()}, {two.address}"
        async with open_service(workspace) as service:
            results = await service.add_phones(pasted, PhoneSettings(name="Rack", tags=("eu",)))
            assert [result.ok for result in results] == [True, False, True]
            assert "cannot be reached" in results[1].output
            await service.add_phones(two.address, PhoneSettings(tags=("new",)))
        async with open_service(workspace) as later:
            phones = {phone.id: (phone.name, phone.tags) for phone in await later.list_phones() if phone.kind == "adb"}
    assert phones == {one.address: ("Rack 1", ("eu",)), two.address: ("Rack 3", ("eu", "new"))}


async def test_simulators_keep_a_name_and_tags_and_tagging_is_all_or_nothing(service):
    await service.edit_phone("sim-1", PhoneSettings(name=" Blue ", tags=("a", "b", "a")))
    await service.tag_phones(["sim-1", "sim-2"], add=["c"], remove=["a"])
    with pytest.raises(BadInput, match="no phone 'nobody'"):
        await service.tag_phones(["sim-1", "nobody"], add=["d"], remove=[])
    phones = await service.list_phones()
    assert [(phone.name, phone.tags) for phone in phones[:2]] == [("Blue", ("b", "c")), ("", ("c",))]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"name": "a\nb"}, "cannot name a phone"),
        ({"tags": ("a,b",)}, "cannot be a tag"),
        ({"on_connect": "login {{secret}}"}, "give the secret"),
        ({"on_connect": "login", "secret_env": "KEY"}, "does not use the secret"),
        ({"on_connect": "login {{secret}}", "secret_env": "s3cr3t!"}, "not its value"),
        ({"on_connect": "login"}, "is a simulator"),
    ],
)
async def test_settings_that_cannot_work_are_refused(service, settings, message):
    with pytest.raises(BadInput, match=message):
        await service.edit_phone("sim-1", PhoneSettings(**settings))
    assert await service.phone_settings("sim-1") == PhoneSettings()


async def test_a_secret_that_phones_share_stays_until_the_last_one_gives_it_up(adb_server, workspace, keys):
    login = PhoneSettings(on_connect="echo {{secret}}")
    async with served(2) as (one, two), open_service(workspace) as service:
        await service.add_phones(f"{one.address} {two.address}", login, "first")
        await service.edit_phone(one.address, login, "second")
        await service.edit_phone(two.address, login.model_copy(update={"name": "Two"}))
        assert sorted(keys.values()) == ["first", "second"]
        await service.edit_phone(two.address, PhoneSettings())
        assert list(keys.values()) == ["second"]


async def test_a_usb_phone_is_remembered_by_itself_and_anothers_address_is_not(connected, workspace, monkeypatch):
    async with open_service(workspace) as service:
        await listed(service, connected, "ready")
    assert connected not in SavedPhones(open_workspace(workspace)).all()
    # No test can plug a phone in, so this one's serial passes for a USB phone's.
    monkeypatch.setattr(health, "is_address", lambda serial: False)
    async with open_service(workspace) as service:
        await listed(service, connected, "ready")
    assert SavedPhones(open_workspace(workspace)).all()[connected].identity == "FDSIM000000"


async def test_another_phone_at_the_address_is_quarantined_until_it_is_trusted(served_device, service):
    serial = (await service.add_phone(served_device.address)).id
    await listed(service, serial, "ready")
    served_device.faults.serial_number = "OTHER"
    served_device.drop()
    replaced = await shown(service, serial, lambda phone: phone.replaced)
    assert (replaced.state, "OTHER" in replaced.detail) == ("quarantined", True)
    with pytest.raises(PhoneFault, match="another phone"):
        await service.act(serial, Action("home"))
    with pytest.raises(PhoneFault, match="another phone"):
        await service.add_phone(serial)
    assert (await service.screenshot(serial)).startswith(b"\x89PNG")
    await service.trust_phone(serial)
    await service.act(serial, Action("home"))
    assert (await events_of(service, serial))[-3:] == ["quarantined", "trusted", "back"]


def test_a_phone_that_keeps_dropping_out_must_answer_for_a_while_before_it_is_used():
    condition, states = Condition(lambda kind, detail: None), []
    condition.answered(vitals(), 0)
    for now in (1, 2, 3):
        condition.failed(PhoneFault("gone"), None, now)
        condition.answered(vitals(), now + 0.5)
        states.append(condition.state)
    condition.answered(vitals(), 6)
    assert [*states, condition.state] == ["ready", "ready", "quarantined", "ready"]


def test_vitals_that_jitter_do_not_change_what_is_shown():
    condition, readings = Condition(lambda kind, detail: None), []
    for measured in (vitals(10, 30), vitals(25, 30.4), vitals(4, 29.5), vitals(90, 31.5)):
        condition.answered(measured, 0)
        condition.update_readings()
        readings.append(condition.readings)
    assert readings == [(10, 80, 30)] * 3 + [(90, 80, 31.5)]


async def test_starts_go_a_few_at_a_time_and_one_that_hangs_gives_up_its_place():
    starts, started = Starts(2, patience_s=0.05), []

    async def hang(number):
        async with starts.turn():
            started.append(number)
            await asyncio.Event().wait()

    tasks = [asyncio.create_task(hang(number)) for number in range(5)]
    await asyncio.sleep(0)
    assert started == [0, 1]
    await until(lambda: len(started) == 5)
    for task in tasks:
        task.cancel()


async def test_listing_a_thousand_phones_tries_only_the_leases_that_are_held(workspace, monkeypatch):
    serials = [f"USB{number}" for number in range(1000)]
    SavedPhones(open_workspace(workspace)).update({serial: {} for serial in serials})
    holder, tried = Lease.holder, []
    async with open_service(workspace, one_shot=True) as service:
        with phone_lease(workspace, "USB7").take("a script"):
            first = await service.list_phones()
            monkeypatch.setattr(Lease, "holder", lambda lease: tried.append(lease) or holder(lease))
            second = await service.list_phones()
        assert (await service.list_phones())[7].holder is None
    assert [phone.id for phone in second[:1000]] == serials
    assert (second[7].holder, len(tried)) == ("a script", 1)
    assert all(before is after for before, after in zip(first, second, strict=True))


async def test_phones_in_view_are_probed_often_and_the_others_rarely(adb_server, workspace, monkeypatch):
    monkeypatch.setattr(patient, "PROBE_EVERY_S", 0.05)
    monkeypatch.setattr(patient, "HIDDEN_PROBES_A_SECOND", 0.001)
    probe, probed = adb.AdbPhone.probe, []
    async with served(2) as (seen, hidden), open_service(workspace) as service:
        await service.add_phones(f"{seen.address} {hidden.address}", PhoneSettings())
        monkeypatch.setattr(adb.AdbPhone, "probe", lambda phone: probed.append(phone.id) or probe(phone))

        async def look():
            await service.tiles({seen.address: ""}, 50)
            return len(probed) >= 4

        await until(look)
    assert set(probed) == {seen.address}


def alias(device):
    return f"localhost:{device.port}"


async def test_one_phone_is_added_under_only_one_of_its_addresses(served_device, service):
    results = await service.add_phones(f"{served_device.address} {alias(served_device)}", PhoneSettings())
    refused, added = sorted(results, key=lambda result: result.ok)
    assert (added.ok, f"is the same phone as {added.phone_id}" in refused.output) == (True, True)
    assert list(await adb.list_devices()) == [added.phone_id]


async def test_clones_and_containers_on_one_kernel_are_not_taken_for_one_phone(adb_server, service):
    async with served(3) as (one, clone, container):
        clone.faults.serial_number = container.faults.serial_number = one.handset.serial
        container.handset.boot_id = one.handset.boot_id
        run_shell(container.simulator, "settings put secure android_id 5ca1ab1e")
        results = await service.add_phones(f"{one.address} {clone.address} {container.address}", PhoneSettings())
        assert [result.output for result in results] == ["", "", ""]


async def test_a_second_serial_that_adb_finds_is_unusable_in_every_process_while_the_first_is_there(
    served_device, service, workspace
):
    first = (await service.add_phone(alias(served_device))).id
    second = await adb.connect(served_device.address)
    duplicate = await shown(service, second, lambda phone: phone.duplicate)
    assert (duplicate.state, f"the same phone as {first}" in duplicate.detail) == ("quarantined", True)
    async with open_service(workspace, one_shot=True) as command:
        with pytest.raises(PhoneFault, match="the same phone as"):
            await command.act(second, Action("home"))
        await command.act(first, Action("home"))
    with pytest.raises(BadInput, match="the same phone as"):
        await plan_phones(workspace, "run", f"{first},{second}")
    with phone_lease(workspace, first).take("a script"), pytest.raises(BadInput, match="which is held"):
        await plan_phones(workspace, "run", second)
    await service.remove_phone(first)
    await listed(service, second, "ready")


async def test_an_unauthorized_phone_is_remembered_and_comes_alive_once_debugging_is_allowed(served_device, service):
    served_device.faults.unauthorized = True
    [result] = await service.add_phones(served_device.address, PhoneSettings(name="Blue"))
    assert (result.ok, '"Allow debugging"' in result.output) == (False, True)
    assert (await listed(service, result.phone_id, "unauthorized")).name == "Blue"
    served_device.faults.unauthorized = False
    assert await shown(service, result.phone_id, lambda phone: phone.state == "ready" and phone.model)


async def test_adding_a_phone_again_keeps_its_state_attached_unless_told_otherwise(served_phone, service, workspace):
    saved, attached = SavedPhones(open_workspace(workspace)), []
    for wish in (True, None, False):
        await service.add_phones(served_phone, PhoneSettings(), attach_state=wish)
        attached.append(saved.all()[served_phone].attach_state)
    assert attached == [True, True, False]


async def test_a_later_phone_of_a_name_gets_the_next_number(adb_server, service):
    async with served(3) as (one, two, three):
        await service.add_phones(f"{one.address} {two.address}", PhoneSettings(name="Rack"))
        await service.add_phones(three.address, PhoneSettings(name="Rack"))
        assert (await service.phone_settings(three.address)).name == "Rack 3"


async def test_a_cancelled_list_leaves_nothing_connected_or_remembered(served_device, service):
    served_device.faults.frozen = True
    adding = asyncio.create_task(service.add_phones(served_device.address, PhoneSettings(), job="mine"))
    await until(adb.list_devices)
    await service.cancel_job("mine")
    assert [result.output for result in await adding] == [CANCELLED]
    assert served_device.address not in [phone.id for phone in await service.list_phones()]


async def test_a_phone_without_its_secret_is_shown_as_unusable_and_the_run_goes_on_with_the_others(
    adb_server, service, monkeypatch
):
    async with served(2) as (lacking, sound):
        monkeypatch.setenv("KEY", "abc")
        await service.add_phones(lacking.address, PhoneSettings(on_connect="echo {{secret}}", secret_env="KEY"))
        await service.add_phone(sound.address)
        waiting = [{"action": {"type": "wait", "seconds": 1}}] * 200
        task = Task(id="t", instruction="Wait", checks=[{"element": "None"}], solution=waiting, max_steps=300)
        await service.save_task("mine", task)
        await listed(service, lacking.address, "ready")
        monkeypatch.delenv("KEY")
        settings = {"tasks": "mine", "agent": "reference", "phones": f"{lacking.address},{sound.address}", "repeats": 2}
        await service.start_run("evaluation", settings, "long")
        try:
            assert "KEY is not set" in (await shown(service, lacking.address, lambda phone: phone.unusable)).detail
            assert not (await listed(service, sound.address, "busy")).unusable
            assert (await service.get_run("long")).state == "running"
        finally:
            await service.stop_all_agents()


async def test_a_reboot_from_which_adb_reconnects_by_itself_leaves_the_episode_unscored(served_device, service):
    serial = (await service.add_phone(served_device.address)).id
    trial = await service.start_trial(Task(id="t", instruction="Do it", checks=[{"element": "None"}]), serial, None, 0)

    async def is_acting():
        return (await service.get_trial(trial.id)).stage == "acting"

    await until(is_acting)
    boot = await boot_of(serial)
    await tools.reboot(serial)

    async def is_back():
        return await boot_of(serial) not in (None, boot)

    await until(is_back)
    await listed(service, serial, "busy")
    verdict = (await service.finish_trial(trial.id)).verdict
    assert (verdict.cause, "restarted during the episode" in verdict.reason) == (Cause.PHONE, True)
