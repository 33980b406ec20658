import pytest
from hypothesis import given
from hypothesis import strategies as st

from farmdesk.actions import Action
from farmdesk.errors import BadInput
from farmdesk.models.dialects import BUILT_IN, dialect_names, find_dialect
from farmdesk.models.dialects.base import View
from farmdesk.models.dialects.conversation import MOST_TURNS, Conversation


def view(number, notice=""):
    return View((1092, 2408), {"type": "image", "number": number}, notice, "com.example.clock")


def after(name, steps, *, instruction="Set an alarm", reply=None, notices=(), **settings):
    """The request that follows so many taps, as pairs of role and text, with images written as <1>, <2> and so on."""
    dialect, told = find_dialect(name), dict(notices)
    conversation = Conversation(dialect, instruction, **settings)
    for number in range(1, steps + 1):
        shown = view(number, told.get(number, ""))
        said = reply or dialect.write(Action("tap", 500, 500), shown, f"Move {number}.")
        conversation.add(shown, dialect.read(said, shown))
    flat = []
    for message in conversation.messages(view(steps + 1, told.get(steps + 1, ""))):
        parts = [{"text": message["content"]}] if isinstance(message["content"], str) else message["content"]
        flat.append((message["role"], "".join(part.get("text") or f"<{part['number']}>" for part in parts)))
    return flat


def whole(messages):
    return "\n".join(text for _, text in messages)


def test_ui_tars_keeps_every_reply_with_box_tokens_and_five_screenshots():
    (role, prompt), *rest = after("ui-tars-1.5", 6, reply="Thought: Go.\nAction: click(start_box='(1,2)')")
    said = ("assistant", "Thought: Go.\nAction: click(start_box='<|box_start|>(1,2)<|box_end|>')")
    assert role == "user" and prompt.endswith("## User Instruction\nSet an alarm")
    assert rest == [said, said, *(each for n in (3, 4, 5, 6) for each in (("user", f"<{n}>"), said)), ("user", "<7>")]


def test_qwen_2_5_is_told_the_size_and_its_earlier_calls():
    (_, system), (_, user) = after("qwen2.5-vl", 2)
    call = '{"name": "mobile_use", "arguments": {"action": "click", "coordinate": [546, 1204]}}'
    assert "resolution is 1092x2408" in system
    assert user.startswith("The user query: Set an alarm\n") and user.endswith(f"Step 1: {call}; Step 2: {call}<3>")


def test_qwen_3_is_told_its_earlier_action_lines():
    reply = 'Thought: Hm.\nAction: "Go back."\n<tool_call>{"action": "system_button", "button": "Back"}</tool_call>'
    _, (_, user) = after("qwen3-vl", 2, reply=reply)
    assert user.endswith(": Step 1: Go back.; Step 2: Go back.<3>")


def test_gui_owl_sees_four_steps_whole_and_a_line_of_each_earlier_one():
    assert after("gui-owl-1.5", 0)[1][1].endswith("Previous actions:\nNone<1>")
    messages = after("gui-owl-1.5", 6)
    assert [role for role, _ in messages] == ["system", *["user", "assistant"] * 4, "user"]
    assert messages[1][1].endswith("Previous actions:\nStep 1: Move 1.\nStep 2: Move 2.<3>")
    assert messages[2][1].startswith("Action: Move 3.\n<tool_call>\n")


def test_autoglm_keeps_every_exchange_and_only_the_last_screenshot():
    assert after("autoglm", 1, reply='Lost. do(action="Back")')[1:] == [
        ("user", 'Set an alarm\n\n{"current_app": "com.example.clock"}'),
        ("assistant", '<think>Lost.</think><answer>do(action="Back")</answer>'),
        ("user", '<2>** Screen Info **\n\n{"current_app": "com.example.clock"}'),
    ]


def test_the_roles_of_the_generic_dialect_alternate():
    assert [role for role, _ in after("generic", 3)] == ["system", *["user", "assistant"] * 3, "user"]


@pytest.mark.parametrize("prompt", ["", "Do {instruction}"])
@pytest.mark.parametrize("dialect", BUILT_IN)
def test_what_the_operator_said_is_never_forgotten(dialect, prompt):
    for steps in range(1, 9):
        assert whole(after(dialect, steps, notices={2: "Sam Ito"}, prompt=prompt)).count("Sam Ito") == 1


@pytest.mark.parametrize("images", [0, 2])
@pytest.mark.parametrize("dialect", BUILT_IN)
def test_a_long_episode_keeps_its_instruction_and_a_bounded_history(dialect, images):
    last = MOST_TURNS + 20
    text = whole(after(dialect, last, history_images=images, notices={20: "too old", 21: "still there"}))
    assert [number for number in range(last + 2) if f"<{number}>" in text] == list(range(last + 1 - images, last + 2))
    assert ("Set an alarm" in text, "too old" in text, "still there" in text) == (True, False, True)


@pytest.mark.parametrize("dialect", BUILT_IN)
def test_braces_in_a_prompt_and_an_instruction_stay_text(dialect):
    instruction = "Type {user} {history} {width} {0} \\1 }{"
    messages = after(dialect, 0, instruction=instruction, prompt='Say {"a": {b}} {{ %s{user}Do {instruction}')
    assert messages[0] == ("system", 'Say {"a": {b}} {{ %s')
    assert f"Do {instruction}" in messages[1][1]


@pytest.mark.parametrize("dialect", BUILT_IN.values())
def test_a_prompt_must_show_the_instruction(dialect):
    dialect.check_prompt(dialect.prompt)
    with pytest.raises(BadInput, match=r"write \{instruction\}"):
        dialect.check_prompt("Do {task}")
    with pytest.raises(BadInput, match="more than once"):
        dialect.check_prompt("{user}{instruction}{user}")


@given(
    dialect=st.sampled_from(list(BUILT_IN.values())),
    screen=st.tuples(st.integers(100, 4000), st.integers(100, 4000)),
    budget=st.none() | st.integers(10_000, 5_000_000),
)
def test_a_resized_screenshot_leaves_the_server_nothing_to_change(dialect, screen, budget):
    width, height = dialect.size_for(screen, budget)
    assert width % dialect.patch == height % dialect.patch == 0
    assert dialect.min_pixels <= width * height <= max(budget or dialect.max_pixels, 2 * dialect.min_pixels)


def test_a_package_adds_a_dialect(tmp_path, monkeypatch):
    (tmp_path / "lab_dialect.py").write_text(
        "from farmdesk.models.dialects.generic import Generic\nclass Pixels(Generic):\n    in_pixels = True\n"
    )
    (info := tmp_path / "lab_dialect-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: lab-dialect\nVersion: 1\n")
    entries = "pixels = lab_dialect:Pixels\nlost = lab_dialect:Lost\nodd = builtins:dict\n"
    (info / "entry_points.txt").write_text(f"[farmdesk.dialects]\n{entries}")
    monkeypatch.syspath_prepend(tmp_path)
    assert dialect_names() == [*BUILT_IN, "lost", "odd", "pixels"]
    reading = find_dialect("pixels").read('{"type": "tap", "x": 546, "y": 602}', view(1))
    assert reading.actions == (Action("tap", 500, 250),)
    for name, why in (("lost", "could not be loaded"), ("odd", "not a Dialect"), ("x", "use one of generic.*pixels")):
        with pytest.raises(BadInput, match=why):
            find_dialect(name)
