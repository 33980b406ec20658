import pytest

from farmdesk.judges import silence
from farmdesk.records import Cause, Exchange, Judgement, Outcome

SILENT = Judgement(Outcome.UNSCORED, "No answer", Cause.JUDGE)
ANSWERED = Judgement(Outcome.PASSED, "Done", exchanges=(Exchange("pass", 1),))
BY_KEY_TEXT = Judgement(Outcome.FAILED, "No key text")


@pytest.mark.parametrize(
    ("heard", "is_outage"),
    [
        ([(SILENT, 0, 3)], False),
        ([(SILENT, 0, 45)], True),
        ([(ANSWERED, 0, 44), (SILENT, 0, 45)], False),
        ([(ANSWERED, 0, 2), (SILENT, 1, 46)], True),
        ([(SILENT, 0, 1), (BY_KEY_TEXT, 1, 1), (SILENT, 1, 2), (SILENT, 2, 3)], True),
        ([(SILENT, 0, 1), (ANSWERED, 1, 2), (SILENT, 2, 3), (SILENT, 3, 4)], False),
    ],
)
def test_one_refused_episode_is_no_outage_and_one_timeout_without_other_answers_is(monkeypatch, heard, is_outage):
    watch = silence.Silence(has_model=True)
    for judgement, asked_at, now in heard:
        monkeypatch.setattr(silence, "monotonic", lambda now=now: now)
        watch.note(judgement, asked_at)
    assert watch.is_outage == is_outage
