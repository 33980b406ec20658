import csv
import io

import pytest
from PIL import Image

from farmdesk.actions import Action
from farmdesk.errors import BadInput
from farmdesk.records import CheckResult, Ending, Outcome, PhaseStep, Step, Trajectory, Verdict
from farmdesk.screen import Captured, Element, Screen
from farmdesk.store.csv_text import to_csv
from farmdesk.store.episodes import stored_form
from farmdesk.store.frames import Frames
from farmdesk.store.run_store import Plotted, RunStore

NOISE = Image.effect_noise((30, 60), 80).convert("RGB")
SCREEN = Screen((Element("Wi-Fi", "switch", (0, 0, 10, 10), checked=True),), "settings", Captured(NOISE))
VERDICT = Verdict(Outcome.PASSED, "fine", checks=(CheckResult("wifi", True, "0"),), side_effects=(), reward=1.0)
TRAJECTORY = Trajectory(
    "task",
    "Do it",
    7,
    "sim-1",
    (Step(SCREEN, Action("tap", 5, 6), "there"),),
    SCREEN,
    Ending.COMPLETE,
    VERDICT,
    (PhaseStep("setup", "launch", True),),
    1.5,
)


def test_a_frame_is_stored_once_and_without_loss(tmp_path):
    frames = Frames(tmp_path)
    frame = frames.put(NOISE)
    assert frames.put(NOISE.copy()) == frame
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [frames.path(frame)]
    assert Image.open(io.BytesIO(frames.png(frame, 5000))).tobytes() == NOISE.tobytes()
    with pytest.raises(BadInput, match="not the name of a frame"):
        frames.png("../workspace.db", 10)


def test_a_kept_episode_comes_back_as_it_was_seen_and_a_summary_has_no_screens(tmp_path):
    store = RunStore(tmp_path, "rwc")
    store.append([stored_form(TRAJECTORY, None, "rl", 3)] * 250, [])
    store.append([stored_form(TRAJECTORY, store.frames, "rl", 4)], [])

    reader = RunStore(tmp_path)
    [kept] = reader.episodes(kept_only=True)
    first, last = kept.detail.screens
    assert (kept.summary.number, kept.summary.update, kept.detail.verdict) == (251, 4, VERDICT)
    assert (first.elements, first.action, first.note) == (SCREEN.elements, Action("tap", 5, 6), "there")
    assert (last.frame, last.action) == (first.frame, None)
    assert (reader.episode(1).detail.screens, reader.episode(1).detail.verdict) == ((), VERDICT)
    assert [episode.summary.number for episode in reader.episodes()] == list(range(1, 252))
    total, page = reader.summaries(249, 10, Outcome.PASSED, kept_only=False)
    assert (total, [summary.kept for summary in page]) == (251, [False, True])


def test_a_cursor_gives_only_newer_points_until_the_run_is_rewound(tmp_path):
    store = RunStore(tmp_path, "rwc")
    points = [Plotted("loss", update, update * 10, 0.5, 1 / (update + 1)) for update in range(4)]
    store.append([], points[:2])
    first = store.points()
    store.append([], points[2:])
    store.rewind(3)
    second = store.points(first.cursor)
    assert (first.points, first.whole, second.points, second.whole) == (points[:2], True, points[2:], False)
    assert store.points(second.cursor) == ([], second.cursor, False)
    store.rewind(0)
    third = store.points(second.cursor)
    assert (third.points, third.whole) == (points[:1], True)


def test_text_is_inert_in_csv_and_numbers_stay_numbers():
    table = to_csv("abcde", [["=1+1", "\t@SUM(A1)", 'a,"b"\nc', -1.5, None]])
    assert list(csv.reader(io.StringIO(table)))[1] == ["'=1+1", "'\t@SUM(A1)", 'a,"b"\nc', "-1.5", ""]
