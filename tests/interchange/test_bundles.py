import json
import shutil
import struct
import zlib
from dataclasses import asdict, replace
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from farmdesk.actions import Action
from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.judges.evidence import Evidence
from farmdesk.judges.verdicts import is_judgeable
from farmdesk.records import Ending, Exchange, Finding, Judgement, Outcome
from farmdesk.service.interchange import importing
from farmdesk.store.label_sets import NewItem, item_of
from farmdesk.store.label_tables import ItemVerdict
from tests.interchange.helpers import (
    HEADER,
    TAP,
    bundle,
    dossier,
    entries,
    episode,
    export,
    label_in_desk,
    picture,
    refusal,
    standings,
    write,
)
from tests.runs.helpers import WIFI_OFF, WIFI_ON, evaluate, task_file


def everything(service, name):
    held = [dossier(service, item, name) for item in standings(service, name)]
    return [
        (
            each.row.model_dump(exclude={"label_set"}),
            each.episode,
            [record.model_dump(exclude={"label_set", "id"}) for record in (*each.entries, *each.verdicts)],
        )
        for each in held
    ]


async def test_three_fields_make_an_episode_that_can_be_judged(service, tmp_path):
    folder = bundle(tmp_path / "lab", episode(), "", episode(), episode(actions=[TAP, {"type": "abort"}]))
    done = await service.import_labels_from("set", folder)
    assert (done.format, done.new_items) == ("episodes", 3)
    first, twin, gave_up = (dossier(service, item).episode for item in standings(service))
    assert first == twin
    assert (first.summary.ending, gave_up.summary.ending) == (Ending.COMPLETE, Ending.ABORT)
    assert is_judgeable(first)
    assert is_judgeable(gave_up)
    evidence = Evidence.stored(first, service._label_sets.frames)
    assert (evidence.instruction, evidence.actions) == ("Turn Wi-Fi off", (Action("tap", 500, 120),))
    assert [screen.picture.image().getpixel((0, 0)) for screen in evidence.screens] == [(0, 0, 0), (100, 0, 0)]


async def test_a_folder_its_listing_and_its_zip_are_the_same_episodes(service, tmp_path):
    line = episode(frames=["./shots\\0.png", "b.jpg"], verdict=True, labels=[{"label": False}])
    folder = bundle(tmp_path / "in/lab", "\ufeff" + json.dumps(line) + "\r")
    write(folder / "b.jpg", picture(9, form="JPEG"))
    write(tmp_path / "in/__MACOSX/lab/episodes.jsonl", b"\0")
    zipped = shutil.make_archive(tmp_path / "lab", "zip", tmp_path / "in")
    sources = (folder, folder / "episodes.jsonl", tmp_path / zipped)
    assert [(await service.import_labels_from("set", each, "first")).new_items for each in sources] == [1, 0, 0]
    [only] = standings(service).values()
    assert (only.row.verdict, only.label, len(entries(service))) == ("pass", "fail", 1)


async def test_a_run_export_imports_and_a_round_trip_keeps_everything(service, tmp_path):
    await evaluate(service, task_file(tmp_path, WIFI_OFF | {"rubrics": ["Opened Settings"]}, WIFI_ON), agent="idle")
    await service.queue_for_labels("queued", "eval")
    done = await service.import_labels_from("ran", write(tmp_path / "run.zip", await service.export_run("eval")))
    assert (done.format, done.imported) == ("run export", 2)
    ran, queued = (
        {row["item"]: (row | {"position": 0}, played) for row, played, _ in everything(service, name)}
        for name in ("ran", "queued")
    )
    assert ran == queued

    played = next(each for _, each in ran.values() if "Opened Settings" in each.criteria.rubrics)
    reply = Exchange("Thought: 完成\u2028\nAction: finished()", 1.5, 10, 2, 0.01)
    judgement = Judgement(Outcome.PASSED, "It is off", None, "j@2", 0.9, (Finding("r", True, "seen", 1),), (), (reply,))
    played.detail.screens[0].note, played.detail.screens[0].exchange = "a thought", reply
    played.detail.earlier = (played.detail.verdict,)
    played.detail.verdict = replace(played.detail.verdict, judgement=judgement)
    assert played.detail.screens[0].elements
    row = item_of("rich", played, chance=None, kind="near miss", run_id="abc", number=played.summary.number)
    service._label_sets.add("set", [NewItem(row, played, "eval")])
    await service.import_labels_from("set", write(tmp_path / "t.csv", "item,label,chance\nbare,pass,0.25"))
    label_in_desk(service, "rich", "first", "pass", note="=odd", rubrics=[{"met": True, "step": 1}])
    label_in_desk(service, "rich", "first", None)
    label_in_desk(service, "rich", "second", "fail", first_wrong_step=1)
    label_in_desk(service, "rich", "first", "pass")
    label_in_desk(service, "rich", "second", "pass", settles=True)
    with service._database.write() as session:
        session.add(ItemVerdict(label_set="set", judge="j@2", item="rich", verdict="pass", judgement=asdict(judgement)))
    whole, out = everything(service, "set"), await export(service, tmp_path / "out.zip")
    for name in ("set", "queued", "ran"):
        await service.delete_label_set(name)
    for _ in range(2):
        assert (await service.import_labels_from("copy", out)).remarks == []
        assert everything(service, "copy") == whole
    assert service._label_sets.frames.image(played.frames[0]).size == (1080, 2400)


async def test_a_bundle_labelled_elsewhere_brings_back_only_what_is_newer(service, tmp_path):
    await service.import_labels_from("set", bundle(tmp_path / "lab", episode(item="a"), episode(item="b")))
    for item in "ab":
        label_in_desk(service, item, "first", "pass")
    await service.import_labels_from("away", await export(service, tmp_path / "out.zip"))
    label_in_desk(service, "a", "first", "fail", "away")
    label_in_desk(service, "a", "second", "fail", "away")
    label_in_desk(service, "b", "first", "unsure")
    done = await service.import_labels_from("set", await export(service, tmp_path / "back.zip", "away"))
    assert (done.new_labels, done.changed_labels) == (1, 1)
    assert entries(service)[2:] == [("b", "first", "unsure"), ("a", "first", "fail"), ("a", "second", "fail")]


async def test_episodes_join_the_items_that_a_table_brought(service, tmp_path):
    await service.import_labels_from("set", write(tmp_path / "t.csv", HEADER + "a,t,pass,fail"))
    await service.import_labels_from("set", bundle(tmp_path / "lab", episode(item="a")))
    held = dossier(service, "a")
    assert (held.row.task, held.row.verdict, held.row.instruction) == ("t", "fail", "Turn Wi-Fi off")
    assert len(held.episode.frames) == 2
    other = bundle(tmp_path / "other", episode(item="new"), episode(item="a", frames=["shots/1.png", "new.png"]))
    write(other / "new.png", picture(7))
    assert "line 2: set 'set' has item 'a' with another episode" in await refusal(service, other)


async def test_a_table_gives_tasks_and_verdicts_to_episodes_that_came_without(service, tmp_path):
    await service.import_labels_from("set", bundle(tmp_path / "lab", episode(item="1.0"), episode(item="1.1")))
    await service.import_labels_from("set", write(tmp_path / "t.csv", HEADER + "1.0,t,pass,fail\n1.1,,fail,"))
    held = [(each.row.task, each.label, each.row.verdict) for each in standings(service).values()]
    assert held == [("t", "pass", "fail"), ("Turn Wi-Fi off", "fail", None)]


def huge_png():
    header = b"IHDR" + struct.pack(">IIBBBBB", 60_000, 60_000, 8, 2, 0, 0, 0)
    return picture(0)[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture(0)[33:]


BAD_LINES = [
    ("{", "is not readable JSON"),
    ("[]", "is not an object"),
    ("[" * 100_000, "is not readable JSON"),
    (episode(instruction="\ud83d"), "is not readable JSON"),
    ({"frames": [], "actions": []}, "instruction: Field required"),
    (episode(instruction=" "), "instruction is empty"),
    (episode(verdikt="pass"), "verdikt: unknown key"),
    (episode(actions=[{"type": "tap", "x": 1080, "y": 5}]), "actions.1: Action tap: x must be a number from 0 to 1000"),
    (episode(actions=[TAP] * 3), "2 frames for 3 actions"),
    (episode(chance=None), "chance: write a number"),
    (episode(duration_s=float("nan")), "duration_s"),
    (episode(definition={"id": "a"}), "definition"),
    (episode(item="good"), "'good' is also in"),
    (episode(labels=[{"label": "pass"}, {"label": "fail"}]), "has labelled it twice"),
    (episode(labels=[{"label": "fail", "first_wrong_step": 3}]), "there is no step 3"),
    (episode(labels=[{"label": "fail", "rubrics": [{"met": True}]}]), "marks more rubrics"),
    (episode(frames=["shots/0.png", "gone.png"]), "gone.png is missing"),
    (episode(frames=["shots/0.png", ""]), "is missing"),
    (episode(frames=["shots/0.png", "x" * 5000]), "is missing"),
    (episode(frames=["shots/0.png", "shots/../../outside.png"]), "leads out of the folder"),
    (episode(frames=["shots/0.png", "/outside.png"]), "leads out of the folder"),
    (episode(frames=["shots/0.png", "C:\\outside.png"]), "leads out of the folder"),
    (episode(frames=["shots/0.png", "link.png"]), "link.png is a link that leads out"),
    (episode(frames=["shots/0.png", "huge.png"]), "huge.png goes over the limit of 20 megapixels"),
    (episode(frames=["shots/0.png", "cut.png"]), "cut.png is not a whole PNG"),
    (episode(frames=["shots/0.png", "episodes.jsonl"]), "is not a whole PNG"),
]


async def test_a_bad_line_is_named_and_nothing_is_imported(service, tmp_path):
    folder = tmp_path / "lab"
    write(folder / "huge.png", huge_png())
    write(folder / "cut.png", picture(5)[:70])
    (folder / "link.png").symlink_to(write(tmp_path / "outside.png", picture(1)))
    for line, cause in BAD_LINES:
        message = await refusal(service, bundle(folder, episode(item="good"), line))
        assert f"{folder}/episodes.jsonl, line 2" in message
        assert cause in message


async def test_what_is_no_sound_bundle_is_refused_unread(service, tmp_path):
    def zipped(members, method=ZIP_DEFLATED):
        with ZipFile(tmp_path / "in.zip", "w", method) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return tmp_path / "in.zip"

    line = json.dumps(episode(frames=["../0.png"], actions=[]))
    assert "over 200 times its size" in await refusal(service, zipped({"episodes.jsonl": b"\n" * (17 << 20)}))
    assert "unusual compression" in await refusal(service, zipped({"episodes.jsonl": line}, ZIP_BZIP2))
    assert "leads out" in await refusal(service, zipped({"episodes.jsonl": line, "../0.png": picture(0)}))
    assert "holds neither" in await refusal(service, zipped({"../episodes.jsonl": line}))
    assert "holds both" in await refusal(service, zipped({"a/episodes.jsonl": "", "b/episodes.jsonl": ""}))
    assert "holds no item" in await refusal(service, zipped({"episodes.jsonl": "\n"}))
    assert "not a readable zip" in await refusal(service, write(tmp_path / "in.zip", "text"))
    assert "cannot be imported" in await refusal(service, write(tmp_path / "in.pdf", "text"))
    for missing in ("gone", "gone.zip", "gone.csv"):
        assert "check the path" in await refusal(service, tmp_path / missing)


async def test_a_cancelled_import_leaves_nothing(service, tmp_path, monkeypatch):
    arrivals = importing.arrivals
    monkeypatch.setattr(importing, "arrivals", lambda *given: service._jobs.cancel("job") or arrivals(*given))
    with pytest.raises(FarmDeskError, match="Cancelled"):
        await service.import_labels_from("set", bundle(tmp_path / "lab", episode()), job="job")
    assert await service.list_label_sets() == []
    assert list(service.workspace.root.iterdir()) == [service.workspace.database]


async def test_files_travel_through_the_api_and_an_upload_has_no_neighbours(client, tmp_path):
    listing = bundle(tmp_path / "lab", episode()) / "episodes.jsonl"
    with pytest.raises(BadInput, match="choose its folder"):
        await client.import_labels("set", await client.upload(listing), str(listing))
    await client.import_labels("set", await client.upload(write(tmp_path / "t.csv", HEADER + "a,t,1,0")), "t.csv")
    out = await client.start_export("set", "csv")
    content = await client.read_export(out.name, 0)
    assert (len(content), b"a,t,pass,fail,t.csv" in content) == (out.size, True)
    await client.end_export(out.name)
    with pytest.raises(BadInput, match="no export"):
        await client.read_export(out.name, 0)
