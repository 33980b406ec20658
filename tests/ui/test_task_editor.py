import math

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from farmdesk.errors import BadInput
from farmdesk.tasks.files import built_in_tasks, parse_tasks
from farmdesk.tasks.model import Task
from farmdesk.tasks.parts import Move
from farmdesk.tasks.proposal import adopted
from farmdesk_ui.tasks.editor import FORM, YAML, TaskEditor
from farmdesk_ui.tasks.form import FIELDS
from farmdesk_ui.theme import LIGHT, THEME
from farmdesk_ui.widgets.text import Text

[AWKWARD] = parse_tasks(
    """
id: "007"
instruction: "Two\\nlines, {{who.name}}, {{n}} and {{word}}"
max_steps: 7
wordings: [Another]
translations: {zh: [另一个]}
conditions: {language: mixed, screen: 720x1280, mess: [adverts, delays]}
tags: ["a, b"]
apps: [clock]
difficulty: L3
risk: [deletion, payment]
needs: {packages: [org.example.maps], locale: en-GB, tags: [sim-card]}
accounts: [shop]
start_seed: 0
expected_changes: [a.b]
recovery: [{shell: reboot, timeout_s: 0.5}]
clean: [{element: Inbox}, {no_element: {text: Draft, nth: 2}}]
subtasks: [{app: clock, instruction: Look, remembers: time}, {app: notes, instruction: Write, uses_memory: true}]
extra: {source: sheet}
parameters:
  pin: {secret: bank}
  who: {state: apps.contacts.people, where: {starred: true, note: ""}, key: id, not_in: os.owner}
  top: {state: apps.clock.alarms, most: hour, rank: 2, field: hour, take: sum, must: {above: 0}, format: text}
  n: {range: [0, 5], not_in: os.volume}
  word: {choices: ["1", 1, "true", null, "", " padded ", NaN, "1e999", [1, 2], {a: b}]}
setup:
  - {shell: echo hi, timeout_s: 5}
  - state: {a.b: null, a.c: {d: [1]}}
  - actions: [{tap: {text: OK, role: button, checked: false}}, {type: ""}, {action: {type: tap, x: 0, y: 2}}]
checks:
  - shell: "true"
  - {shell: echo, equals: ""}
  - {state: a.b, contains: {name: "1", n: 1}}
  - {state: a.b, lacks: {}}
  - {state: a.c, equals: false}
  - element: {id: title}
  - key_text: [one, two]
  - judge: It looks right
  - {answer: "{{n}}", label: How many, type: number, repeat: set}
  - {answer: "1", options: ["1", "2"]}
  - declines: [abort, ask]
solution: [{press: enter}, {long_press: {detail: More}}, {open_app: clock}, {tap: A, turn: 'on', for_each: word}]
teardown:
  - {agent: Undo it, checks: [{judge: Undone}], solution: [{tap: Wi-Fi, turn: "off"}], max_steps: 3, timeout_s: 9}
  - wait_for: Done
  - launch: com.android.settings
goal_screen: contacts/person
via_screens: [contacts/list, contacts/search]
rubrics: [Is polite]
key_components: [hello]
""",
    "awkward",
)


@pytest.fixture
def editor(qapp):
    THEME.apply(LIGHT)
    editor = TaskEditor()
    editor.show()
    for tab in reversed(range(YAML)):
        editor.tabs.setCurrentIndex(tab)
    yield editor
    editor.deleteLater()
    # No event loop runs here to do it, and every widget that is left makes each later change of theme slower.
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def box_at(editor, *location):
    part = editor.form
    for key in location:
        part = part.part(key)
    return part.findChild(QLineEdit)


def complaints(within):
    return [text.text() for text in within.findChildren(Text) if text.property("tone") == "bad" and not text.isHidden()]


def test_the_form_has_every_field_but_extra():
    assert set(FIELDS) | {"extra"} == set(Task.model_fields) == set(AWKWARD.to_json())


def test_the_form_gives_back_every_task_unchanged(editor):
    for task in [AWKWARD, *built_in_tasks("starter")]:
        editor.show_task(task, saved=True)
        assert editor.task().version == task.version
        assert editor.task() == task
        assert not editor.edited


def test_every_value_of_a_part_has_an_editor(editor):
    editor.show_task(AWKWARD, saved=True)
    assert not [text.text() for text in editor.findChildren(Text) if text.text().startswith("Also ")]


def test_an_edit_passes_between_form_and_yaml_and_keeps_what_the_form_does_not_show(editor):
    editor.show_task(AWKWARD, saved=True)
    editor.form.editors["id"].box.setText("renamed")
    editor.tabs.setCurrentIndex(YAML)
    editor.yaml.setPlainText(editor.yaml.toPlainText().replace("max_steps: 7", "max_steps: 9"))
    editor.tabs.setCurrentIndex(FORM)
    assert editor.task() == AWKWARD.model_copy(update={"id": "renamed", "max_steps": 9})
    assert editor.edited


def test_broken_yaml_stays_in_its_tab_with_its_line_marked(editor):
    editor.tabs.setCurrentIndex(YAML)
    editor.yaml.setPlainText("id: x\ninstruction: y\nbudget: 3")
    editor.tabs.setCurrentIndex(FORM)
    assert (editor.tabs.currentIndex(), editor.complaint) == (YAML, "Line 3: budget: unknown key")
    assert editor.yaml.wrong_line == 3
    assert editor.edited


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("instruction: a\nsetup:\n- shell: ls\n- shell: echo {{what}}", 4),
        ("instruction: a\nb: c: d", 2),
        ("- {id: a, instruction: a}\n- {id: b, instruction: b}", 2),
        ("just words", 1),
    ],
)
def test_yaml_is_marked_where_it_is_wrong(editor, text, line):
    editor.tabs.setCurrentIndex(YAML)
    editor.yaml.setPlainText(text)
    assert (editor.reading.task, editor.yaml.wrong_line) == (None, line)


def test_an_error_shows_at_its_field_until_it_is_mended(editor):
    editor.show_task(AWKWARD, saved=True)
    box = box_at(editor, "teardown", 0, "solution", 0, "tap", "text")
    box.setText("{{nobody}}")
    assert box.property("wrong")
    assert complaints(editor.form.editors["teardown"]) == [
        "{{nobody}} is not a parameter of this task; declare it under parameters"
    ]
    box.setText("Wi-Fi")
    assert (box.property("wrong"), complaints(editor), editor.edited) == (False, [], False)


def test_an_empty_field_is_an_error_only_once_the_user_goes_on(editor):
    editor.apply({"instruction": "Go", "rubrics": [""]})
    assert editor.tabs.tabIcon(3).isNull()
    assert editor.checked_task() is None
    assert (editor.tabs.currentIndex(), complaints(editor)) == (3, ["Fill this in"])
    with pytest.raises(BadInput, match="Rubrics 1: fill this in"):
        editor.task()


def test_a_name_that_is_given_twice_is_refused_and_both_stay_in_the_draft(editor):
    editor.apply({"instruction": "Go", "setup": [{"state": {"a": 1, "b": 2}}]})
    editor.form.editors["setup"].findChildren(QLineEdit)[2].setText("a")
    for _ in range(2):
        assert editor.complaint == "Setup: the path 'a' is given twice; rename or remove one"
        assert list(editor.draft["setup"][0]["state"].values()) == [1, 2]
        editor.undo()
        editor.redo()


def test_undo_and_redo_cross_form_yaml_and_recordings(editor, monkeypatch):
    monkeypatch.setattr("farmdesk_ui.tasks.editor._TYPING_PAUSE_S", math.inf)
    QTest.keyClicks(box_at(editor, "instruction"), "Turn Wi-Fi off")
    typed = editor.task()
    editor.tabs.setCurrentIndex(YAML)
    editor.yaml.appendPlainText("  max_steps: 4")
    budgeted = editor.task()
    editor.tabs.setCurrentIndex(FORM)
    editor.apply(adopted(budgeted, "task", [Move(press="back")], []).to_json())
    recorded = editor.task()
    assert (typed.id, budgeted.max_steps, len(recorded.solution)) == ("turn-wi-fi-off", 4, 1)
    for expected in (budgeted, typed, None):
        QTest.keyClick(box_at(editor, "instruction"), Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
        assert editor.reading.task == expected
    assert editor.form.value() == {}
    for expected in (typed, budgeted, recorded):
        editor.redo()
        assert editor.task() == expected


def test_a_tap_becomes_a_turn_and_keeps_its_element(editor):
    editor.apply({"instruction": "Go", "solution": [{"tap": {"text": "Wi-Fi", "role": "switch"}}]})
    editor.form.editors["solution"].part(0).kind.choose("on")
    assert editor.task().solution[0].to_json() == {"tap": {"text": "Wi-Fi", "role": "switch"}, "turn": "on"}
