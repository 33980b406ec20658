import pytest
from hypothesis import given
from hypothesis import strategies as st

from farmdesk.errors import BadInput
from farmdesk.tasks.files import built_in_tasks, dump_tasks, parse_tasks, read_tasks
from farmdesk.tasks.model import Task

CLEAN = """\
id: café
instruction: Turn Wi-Fi off
setup:
  - shell: svc wifi enable
checks:
  - shell: settings get global wifi_on
    equals: "0"
"""


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        f"# My tasks\n---\n{CLEAN}\n\n---\n".encode(),
        ("- " + CLEAN.replace("\n", "\n  ")).encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved, tmp_path):
    (tmp_path / "tasks.yaml").write_bytes(saved)
    [task] = read_tasks(tmp_path / "tasks.yaml")
    assert [task] == parse_tasks(CLEAN, "clean")
    assert (task.id, task.checks[0].equals, task.step_budget) == ("café", "0", 15)


def test_words_that_old_yaml_would_convert_stay_text():
    [task] = parse_tasks("id: 2026-01-31\ninstruction: no\nwordings: [off, 7:30]", "file")
    assert (task.id, task.instruction, task.wordings) == ("2026-01-31", "no", ("off", "7:30"))


def test_numbers_keep_their_spelling():
    text = 'id: 7\ninstruction: b\nmax_steps: "9"\nparameters: {p: {choices: [0042, +15550100, 1.10, 1e3, 12, 0.5]}}'
    [task] = parse_tasks(text, "file")
    assert (task.id, task.max_steps) == ("7", 9)
    assert task.parameters["p"].choices == ("0042", "+15550100", "1.10", "1e3", 12, 0.5)
    assert parse_tasks(dump_tasks([task]), "export") == [task]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "file holds no task"),
        ("just words", "file, line 1: expected lines like"),
        ("id: a", "line 1: instruction: Field required"),
        ("id: a\ninstruction: b\nmax_step: 3", "line 3: max_step: unknown key"),
        ("id: a\ninstruction: b\nid: c", 'line 3: found duplicate key "id"'),
        ("- {id: a, instruction: b}\n- {id: a, instruction: c}", "line 2: the id a is used twice"),
        ("id: a\ninstruction: b\nsetup:\n\t- shell: x", "line 4: .*indented with plain spaces"),
        ("id: a\ninstruction: b\nsetup:\n  - shell: x\n  - {shell: x, launch: y}", "line 5: setup.2: give exactly one"),
        ("id: a\ninstruction: b\nchecks:\n  - {shell: x, equals: [0]}", "line 4: .*put the value in quotes"),
        ("id: a\ninstruction: b\nchecks:\n  - state: os.time", "line 4: .*exactly one of equals"),
        ("id: a\ninstruction: Call {{who}}", "{{who}} is not a parameter"),
        ("id: a\ninstruction: b\nchecks:\n  - {shell: x, equals: null}", "line 4: .*equals is empty"),
        ("id: a\ninstruction: b\nmax_steps: true", "line 3: .*whole number"),
        ("id: a\ninstruction: b\nclean:\n  - no_element: Zed", "line 3: .*add an element"),
        ("id: a\ninstruction: b\nsetup:\n  - shell: echo '{{x}}'", "line 4: .*within quotes"),
        ("id: a\ninstruction: b\nsolution:\n  - action: {type: tap}", "line 4: .*lacks x, y"),
        ("id: a\ninstruction: !!python/object/apply:os.getpid []", "line 2: the tag .* is not read"),
        ("id: café\ninstruction: b".encode("cp1252"), "line 1: .*save it as UTF-8"),
        (CLEAN.encode("utf-16"), "save it as UTF-8"),
        ("id: a".encode("utf-16-le"), "save it as UTF-8"),
        ("id: é\ninstruction: b\x07", "line 2: .*invisible character"),
        ("id: a\ninstruction: {{who}}", "line 2: a key must be text"),
        ("id: a\ninstruction: 'b\n\nmax_steps: 3", "quoted scalar from line 2"),
        ("id: a\ninstruction: b\nextra: &me {again: *me}", "line 3: \\*me names nothing"),
        ("id: a\ninstruction: b\n<<: 3", "line 3: << merges keys"),
    ],
)
def test_a_wrong_file_is_refused_with_its_line_and_cause(text, message):
    with pytest.raises(BadInput, match=message):
        parse_tasks(text, "file")


def test_tasks_may_share_parts_through_anchors():
    text = "- &first {id: a, instruction: b, apps: &apps [Clock]}\n- {id: c, <<: *first, tags: *apps}"
    assert parse_tasks(text, "file")[1] == Task(id="c", instruction="b", apps=["Clock"], tags=["Clock"])


def test_json_is_read_as_json():
    text = '\t{"id": "a", "instruction": "\\ud83d\\ude00 \\\\ud83d\\\\ude00 \x85 \u2028!", "extra": {"n": [1.10, 1E3]}}'
    [task] = parse_tasks(text, "file.json")
    assert task == Task.model_validate_json(text)


def test_export_then_import_loses_nothing():
    assert parse_tasks(dump_tasks(built_in_tasks("starter")), "export") == built_in_tasks("starter")


@given(st.text(min_size=1).filter(lambda text: "{{" not in text))
def test_any_text_survives_export(text):
    task = Task(id="a", instruction="b", solution=[{"type": text}], checks=[{"state": "os.time", "equals": text}])
    assert parse_tasks(dump_tasks([task]), "export") == [task]
