import pytest

from farmdesk.errors import BadInput
from tests.runs.helpers import WIFI_OFF, WIFI_ON, evaluate, task_file


async def test_a_label_set_hides_verdicts_reports_agreement_and_outlives_its_run(service, tmp_path):
    tasks = task_file(tmp_path, WIFI_OFF, WIFI_ON, {"id": "=unjudged", "instruction": "Look around"})
    await evaluate(service, tasks)
    assert [await service.queue_for_labels("set", "eval") for _ in range(2)] == [3, 0]
    items = {item.task: item for item in await service.list_label_items("set")}
    assert {item.verdict for item in items.values()} == {None}
    failed, passed, unscored = (items[task].item for task in ("wifi-off", "wifi-on", "=unjudged"))
    shown = [(await service.set_label("set", item, "pass")).verdict for item in (failed, passed, unscored)]
    assert shown == ["fail", "pass", None]
    report = await service.label_report("set")
    assert (report.n, report.tp, report.fn, report.precision, report.recall) == (2, 1, 1, 1, 0.5)
    assert (await service.set_label("set", failed, None)).verdict is None
    assert [(each.items, each.labelled) for each in await service.list_label_sets()] == [(3, 2)]
    assert set((await service.export_labels("set")).splitlines()) == {
        "item,task,label,verdict",
        f"{failed},wifi-off,,fail",
        f"{passed},wifi-on,pass,pass",
        f"{unscored},'=unjudged,pass,",
    }

    episode = await service.get_episode("eval", int(passed.removeprefix("eval/")))
    frame = await service.run_frame("eval", episode.steps[0].frame, 200)
    await service.delete_run("eval")
    assert await service.get_label_episode("set", passed) == episode
    assert await service.label_frame(episode.steps[0].frame, 200) == frame

    await evaluate(service, tasks)
    assert [await service.queue_for_labels("set", "eval") for _ in range(2)] == [3, 0]


async def test_an_unknown_set_or_item_is_refused(service):
    with pytest.raises(BadInput, match="no label set 'nothing'"):
        await service.label_report("nothing")
    with pytest.raises(BadInput, match="no item"):
        await service.set_label("nothing", "eval/1", "pass")
    assert await service.list_label_sets() == []
