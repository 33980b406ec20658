import csv
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from farmdesk.cli import calibration, common
from farmdesk.errors import BadInput
from farmdesk.judges.parts import part_of
from tests.calibration.helpers import cells, fill, item

DEVAI = Path(__file__).parents[3] / "shared/data/devai/metagpt-labels.csv"
with_devai = pytest.mark.skipif(not DEVAI.exists(), reason="the DevAI labels are not beside this checkout")
DEVELOPMENT, TEST = (next(t for t in "abcdefgh" if part_of(t) == part) for part in ("development", "test"))


def counts(report):
    return report.tp, report.fp, report.fn, report.tn


@with_devai
async def test_devai_gives_its_published_figures(service):
    await service.import_labels_from("devai", DEVAI, "")
    report = await service.label_report("devai")
    assert (report.n, *counts(report)) == (366, 69, 17, 12, 268)
    assert (round(report.agreement, 4), round(report.kappa, 3)) == (0.9208, 0.775)
    assert (await service.label_report("devai", part="test")).n + (
        await service.label_report("devai", part="development")
    ).n == 366


@with_devai
async def test_weights_undo_a_half_and_half_sample_of_devai(service, workspace):
    rows = list(csv.DictReader(DEVAI.read_text().splitlines()))
    passed = [row for row in rows if row["verdict"] == "pass"]
    failed = sorted((row for row in rows if row["verdict"] == "fail"), key=lambda row: row["label"])
    # Evenly spaced, so that the sample has no luck in it.
    sample = passed + [failed[int((at + 0.5) * len(failed) / len(passed))] for at in range(len(passed))]
    for name, chance in (("plain", 1), ("weighted", len(passed) / len(failed))):
        chances = {"pass": 1, "fail": chance}
        fill(workspace, name, [item(r["item"], r["label"], r["verdict"], chance=chances[r["verdict"]]) for r in sample])
    plain, weighted = [await service.label_report(name) for name in ("plain", "weighted")]
    assert (plain.recall, 1 - plain.false_pass_rate) == pytest.approx((0.95, 0.83), abs=0.015)
    assert (weighted.recall, 1 - weighted.false_pass_rate) == pytest.approx((0.85, 0.94), abs=0.015)
    assert (counts(weighted), weighted.weighted, plain.weighted) == (counts(plain), True, False)


async def test_every_item_is_accounted_for(service, workspace):
    odd = [item("none", None, "pass"), item("hm", "unsure", "pass"), item("split", ["pass", "fail"], "pass")]
    odd += [item("down", "pass", None), item("peeked", "pass", "pass", blind=False)]
    fill(workspace, "set", cells({"fp": 2, "tn": 1}) + odd)
    found = await service.calibration("set")
    assert {name: items for name, items in found.items.items() if items} == {
        "tp": ["peeked"],
        "fp": ["fp0", "fp1"],
        "tn": ["tn0"],
        "unlabelled": ["none"],
        "unsure": ["hm"],
        "disputed": ["split"],
        "unscored": ["down"],
        "not_blind": ["peeked"],
    }
    assert all(getattr(found.report, name) == len(items) for name, items in found.items.items())
    assert "not blind" in found.report.caveats


async def test_nothing_depends_on_the_verdict_of_an_item_without_a_label(service, workspace):
    for verdict in ("pass", "fail", None):
        items = [*cells({"tp": 2, "fp": 1}, app="clock"), item("open", None, verdict, app="notes")]
        fill(workspace, f"set-{verdict}", items, later={"vlm@1": {"tp0": "fail", "open": verdict}})
    first, *others = [await service.calibration(f"set-{each}", second="vlm@1") for each in ("pass", "fail", None)]
    assert others == [first, first]


async def test_doubtful_picks_are_counted_in_development_and_move_no_measure(service, workspace):
    sampled = cells({"tp": 3, "tn": 1}, task=DEVELOPMENT) + cells({"fn": 1}, task=TEST)
    fill(workspace, "set", sampled + cells({"fp": 5}, task=DEVELOPMENT, chance=None))
    whole, development, test = [await service.label_report("set", part=each) for each in ("all", "development", "test")]
    assert (counts(whole), whole.agreement, whole.doubtful) == ((3, 0, 1, 1), 0.8, 5)
    assert (counts(development), development.agreement, development.doubtful) == ((3, 5, 0, 1), 1, 5)
    assert (counts(test), test.precision, test.doubtful) == ((0, 0, 1, 0), None, 0)


async def test_two_judges_are_compared_on_the_items_that_both_scored(service, workspace):
    later = {"tp0": "pass", "tp1": "fail", "tp2": None, "fp0": "fail", "fp1": "fail"}
    fill(workspace, "set", cells({"tp": 4, "fp": 2}, judge="vlm@9"), later={"vlm@10": later})
    assert (await service.judges_of_set("set")).judges == ["vlm@9", "vlm@10"]
    second = await service.label_report("set", "vlm@10")
    assert (counts(second), second.unscored, second.unjudged) == ((1, 0, 1, 2), 1, 1)
    both = (await service.calibration("set", "vlm@9", second="vlm@10")).comparison
    assert (counts(both.first), counts(both.second)) == ((2, 2, 0, 0), (1, 0, 1, 2))
    assert (both.only_first_right, both.only_second_right) == (["tp1"], ["fp0", "fp1"])
    assert both.differences["agreement"].value == pytest.approx(0.25)
    assert "do not show that either is better" in both.advice


async def test_slices_lead_with_the_most_false_passes(service, workspace):
    fill(
        workspace, "set", cells({"tp": 3}, "a", app="clock") + cells({"fp": 1, "tn": 1}, app="notes") + cells({"fn": 1})
    )
    [(by, made)] = (await service.calibration("set")).slices.items()
    assert (by, [(each.name, each.agreement) for each in made]) == (
        "app",
        [("notes", 0.5), ("not stated", 0), ("clock", 1)],
    )
    assert made[0].false_passes == ["fp0"]


@pytest.mark.parametrize(
    ("items", "trust", "words"),
    [
        (lambda: [item("a", None, "pass")], "unknown", "No item has both"),
        (lambda: cells({"tp": 10, "tn": 10}), "unknown", "Too few labels"),
        (lambda: cells({"tp": 60, "tn": 60}, task="one"), "unknown", "Too few labels"),
        (lambda: cells({"tn": 60}), "unknown", "Every label is the same"),
        (lambda: cells({"tp": 20, "tn": 20}), "unproven", "0% (0\N{EN DASH}17%) are false"),
        (lambda: cells({"tp": 60, "fp": 1, "tn": 60}), "high", "can be trusted"),
        (lambda: cells({"tp": 20, "fp": 10, "tn": 20}), "low", "Do not train"),
        (lambda: cells({"fn": 20, "tn": 20}), "low", "miss 100%"),
        (lambda: cells({"tp": 200, "tn": 200}) + cells({"fp": 6}, kind="near miss"), "low", "near miss 100%"),
    ],
)
async def test_trust_follows_the_intervals(service, workspace, items, trust, words):
    fill(workspace, "set", items())
    report = await service.label_report("set")
    assert report.trust == trust
    assert words in report.advice


async def test_an_unknown_set_judge_or_part_is_explained(service, workspace):
    fill(workspace, "set", cells({"tp": 1}, judge="vlm@1"))
    for arguments, words in (
        (["other"], "one of set"),
        (["set", "vlm"], "one of vlm@1"),
        (["set", None, "x"], "no part"),
    ):
        with pytest.raises(BadInput, match=words):
            await service.label_report(*arguments)


def test_commands_slice_and_compare(service, workspace, monkeypatch):
    fill(workspace, "set", cells({"tp": 1, "fp": 1}, app="clock"), later={"vlm@1": {"tp0": "pass", "fp0": "fail"}})
    monkeypatch.setattr(common.options, "workspace", workspace.root)

    def printed(*arguments):
        return CliRunner().invoke(calibration.app, [*arguments, "--set", "set"], catch_exceptions=False).stdout

    assert "They differ on 1 of the 2" in printed("compare", "vlm@1")
    monkeypatch.setattr(common.options, "json", True)
    assert json.loads(printed("compare", "vlm@1"))["only_second_right"] == ["fp0"]
    assert [(each["name"], each["fp"]) for each in json.loads(printed("slices"))] == [("clock", 1)]
