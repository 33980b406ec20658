import pytest

from farmdesk.actions import FIELDS, Action, parse_action
from farmdesk.errors import BadInput


def test_each_of_the_17_actions_survives_json():
    values = {"x": 0, "y": 1000, "x2": 12.5, "y2": 3, "text": "ü $(x)", "app": "clock", "seconds": 1}
    actions = [{"type": kind} | {name: values[name] for name in names} for kind, names in FIELDS.items()]
    assert len(actions) == 17
    assert [parse_action(action).to_json() for action in actions] == actions


def test_only_complete_and_abort_end_an_episode():
    assert [kind for kind in FIELDS if Action(kind).ends_episode] == ["complete", "abort"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("{'type': 'back'}", "not JSON"),
        ("[]", "an object with a type"),
        ('{"type": "click"}', "no action 'click'"),
        ('{"type": ["tap"]}', "no action"),
        ('{"type": "tap", "x": 1}', "lacks y"),
        ('{"type": "back", "x": 1}', "no field x"),
        ('{"type": "tap", "x": 1080, "y": 1}', "x must be a number from 0 to 1000"),
        ('{"type": "tap", "x": NaN, "y": 1}', "x must be a number"),
        ('{"type": "tap", "x": true, "y": 1}', "x must be a number"),
        ('{"type": "wait", "seconds": 61}', "from 0 to 60"),
        ('{"type": "type", "text": 5}', "must be Unicode text"),
        ('{"type": "type", "text": "\\ud800"}', "must be Unicode text"),
        (Action("tap", -1, 0), "x must be a number"),
    ],
)
def test_a_malformed_action_is_refused_with_its_cause(source, cause):
    with pytest.raises(BadInput, match=cause):
        parse_action(source)
