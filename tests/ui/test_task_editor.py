import pytest

from farmdesk.errors import BadInput
from farmdesk.tasks.files import built_in_tasks, parse_tasks
from farmdesk_ui.tasks.editor import FORM, YAML, TaskEditor
from farmdesk_ui.theme import LIGHT, THEME

[AWKWARD] = parse_tasks(
    """
id: "007"
instruction: "Two\\nlines, {{who.name}}, {{n}} and {{word}}"
max_steps: 7
parameters:
  who: {state: apps.contacts.people, where: {starred: true, note: ""}, key: id, not_in: os.owner}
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
  - judge: It looks right
solution: [{press: enter}, {long_press: {detail: More}}, {open_app: clock}]
teardown: [{agent: Undo it}, {wait_for: Done}, {launch: com.android.settings}]
goal_screen: contacts/person
via_screens: [contacts/list, contacts/search]
rubrics: [Is polite]
key_components: [hello]
""",
    "awkward",
)


@pytest.fixture
def editor(qtbot):
    THEME.apply(LIGHT)
    editor = TaskEditor()
    qtbot.addWidget(editor)
    return editor


def test_the_form_gives_back_every_task_unchanged(editor):
    for task in [AWKWARD, *built_in_tasks("starter")]:
        editor.show_task(task, saved=True)
        assert editor.task() == task
        assert not editor.edited


def test_an_edit_passes_between_form_and_yaml_and_keeps_what_the_form_does_not_show(editor):
    editor.show_task(AWKWARD, saved=True)
    editor.form.editors["id"].box.setText("renamed")
    editor.tabs.setCurrentIndex(YAML)
    editor.yaml.setPlainText(editor.yaml.toPlainText().replace("max_steps: 7", "max_steps: 9"))
    editor.tabs.setCurrentIndex(FORM)
    assert editor.task() == AWKWARD.model_copy(update={"id": "renamed", "max_steps": 9})
    assert editor.edited


def test_broken_yaml_stays_in_its_tab_with_the_reason(editor):
    editor.tabs.setCurrentIndex(YAML)
    editor.yaml.setPlainText("id: x\ninstruction: y\nbudget: 3")
    editor.tabs.setCurrentIndex(FORM)
    assert (editor.tabs.currentIndex(), editor.error.text()) == (YAML, "YAML, line 3: budget: unknown key")
    assert editor.edited


def test_an_incomplete_form_is_explained_in_its_own_words(editor):
    editor.form.editors["max_steps"].box.setText("0")
    with pytest.raises(BadInput) as refusal:
        editor.task()
    assert str(refusal.value).splitlines() == [
        "Id: fill this in",
        "Instruction: fill this in",
        "Step budget: Input should be greater than or equal to 1",
    ]
