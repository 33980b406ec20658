import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from farmdesk.actions import FIELDS, Action, parse_action
from farmdesk.models.dialects import BUILT_IN, calls, find_dialect, scanning
from farmdesk.models.dialects.base import LONGEST_REPLY, View
from farmdesk.models.dialects.values import Unreadable

# A pixel is 2 of 1000 across and half of one down, so a wrong convention shows.
VIEW = View((500, 2000))
COMPLETE = Action("complete")


def read(dialect, text, view=VIEW, tool_calls=()):
    return find_dialect(dialect).read(text, view, tool_calls)


def tool(**arguments):
    return f"<tool_call>\n{json.dumps({'name': 'mobile_use', 'arguments': arguments})}\n</tool_call>"


def typing(text):
    return Action("type", text=text)


MEANINGS = {
    "generic": [
        ('{"type": "tap", "x": 500, "y": 120}', Action("tap", 500, 120)),
        ('{"type": "tap", "x": "1004", "y": -3}', Action("tap", 1000, 0)),
        ('{"thought": "a {b}", "action": {"type": "back"}}', Action("back")),
        ('{"action": "home"}', Action("home")),
        ('Not {"type": "abort"}, but:\n```json\n{\n "type": "back"\n}\n```\nThat should do.', Action("back")),
        ('[{"type": "type", "text": 1234}, {"type": "enter"}]', typing("1234"), Action("enter")),
        ('{"type": "type", "text": "{\\"type\\": \\"abort\\"}\n"}', typing('{"type": "abort"}\n')),
        ('{"type": "wait", "seconds": 600}', Action("wait", seconds=60)),
    ],
    "ui-tars": [
        ("Action: click(start_box='(100,200)')", Action("tap", 100, 200)),
        ("Action: click(start_box='[100, 200, 300, 400]')", Action("tap", 200, 300)),
        ("Action: click(start_box='<|box_start|>(100,200),(300,400)<|box_end|>')", Action("tap", 200, 300)),
        ("Action: click(start_box='<bbox>100 200 300 400</bbox>')", Action("tap", 200, 300)),
        ("```\nThought: x\nAction: click(start_box='(1,2)')\n```", Action("tap", 1, 2)),
        ('**Thought:** x\n**Action:** `click(start_box="(1,2)")`', Action("tap", 1, 2)),
        ("Action: click(start_box='(1,2)'", Action("tap", 1, 2)),
        ("Action: long_press(start_box='(1,2)', time='')", Action("long_press", 1, 2)),
        ("Action: left_double(start_box='(1,2)')", Action("double_tap", 1, 2)),
        ("Action: right_single(start_box='(1,2)')", Action("long_press", 1, 2)),
        ("Action: scroll(start_box='(500,700)', end_box='(500,200)')", Action("swipe", 500, 700, 500, 200)),
        ("Action: scroll(start_box='(300,700)', direction='down')", Action("swipe", 300, 700, 300, 300)),
        ("Action: scroll(start_box='(300,700)', direction='up')", Action("swipe", 300, 700, 300, 1000)),
        ("Action: scroll(start_box='(800,700)', direction='right')", Action("swipe", 800, 700, 400, 700)),
        ("Action: scroll(direction='left')", Action("swipe", 500, 500, 900, 500)),
        ("Action: scroll(start_box='(300,5)', direction='down')", Action("swipe", 300, 150, 300, 0)),
        ("Action: drag(start_box='(1,2)', end_box='(3,4)')", Action("drag", 1, 2, 3, 4)),
        ("Action: type(content='tea\\n')", typing("tea\n")),
        ("Action: type(content='tea\n')", typing("tea\n")),
        ("Action: type(content='it\\'s \\\"茶\\\" \\ud83c\\udf75')", typing('it\'s "茶" 🍵')),
        ("Action: type(content='it's (so 'hot') now')", typing("it's (so 'hot') now")),
        ("Action: type(content='Action: press_home()')", typing("Action: press_home()")),
        ("Action: type(content='C:\\bin')", typing("C:\\bin")),
        ("Action: open_app(app_name='时钟')", Action("open_app", app="时钟")),
        ("Action: press_home()\n\npress_back()", Action("home"), Action("back")),
        ("Thought: Last time,\nAction: press_home()\nwent wrong.\nAction: press_back()", Action("back")),
        ("Action: hotkey(key='enter')", Action("enter")),
        ("Action: wait()", Action("wait", seconds=5)),
        ("Thought: Which Sam?\nAction: call_user()", Action("ask", text="Which Sam?")),
        ("Action: finished()", COMPLETE),
        ("Action: finished(content='42')", Action("answer", text="42"), COMPLETE),
    ],
    "ui-tars-1.5": [
        ("Action: click(point='<point>100 200</point>')", Action("tap", 200, 100)),
        ("Action: click(start_box='(100,200)')[EOS]", Action("tap", 200, 100)),
        ("Action: scroll(point='<point>250 1600</point>', direction='down')", Action("swipe", 500, 800, 500, 400)),
    ],
    "qwen2.5-vl": [
        (tool(action="click", coordinate=[100, 200]), Action("tap", 200, 100)),
        (tool(action="long_press", coordinate=[100, 200], time=2), Action("long_press", 200, 100)),
        (tool(action="type", text='茶 "}}\n'), typing('茶 "}}\n')),
        (tool(action="key", text="KEYCODE_DEL"), typing("\b")),
        (tool(action="key", text="clear"), typing("\b" * 100)),
        (tool(action="open", text="Clock"), Action("open_app", app="Clock")),
        (tool(action="wait", time=1.5), Action("wait", seconds=1.5)),
        (tool(action="system_button", button="Menu"), Action("recent")),
        (tool(action="system_button", button="Enter"), Action("enter")),
        (f"<thinking>x</thinking>{tool(action='terminate', status='success')}<conclusion>y</conclusion>", COMPLETE),
        (tool(action="terminate", status="failure"), Action("abort")),
        ('```json\n{"action": "system_button", "button": "Back"}\n```', Action("back")),
    ],
    "qwen3-vl": [
        ("Hm.</think>Action: Tap.\n" + tool(action="click", coordinate=[100, 200]), Action("tap", 100, 200)),
        (tool(action="click", coordinate=[0, 0, 100, 200]).removesuffix("</tool_call>"), Action("tap", 50, 100)),
        (tool(action="answer", text="42"), Action("answer", text="42")),
        (tool(action="type", text="a") + tool(action="key", text="enter"), typing("a"), Action("enter")),
    ],
    "gui-owl-1.5": [
        (tool(action="scroll", coordinate=[1, 2], coordinate2=[3, 4]), Action("swipe", 1, 2, 3, 4)),
        (tool(action="answer", text="42"), Action("answer", text="42"), COMPLETE),
        (tool(action="interact", text="Log in"), Action("ask", text="Log in")),
        (tool(action="call_user", text="Log in"), Action("ask", text="Log in")),
    ],
    "autoglm": [
        ('<think>x</think><answer>do(action="Tap", element=[100,200])</answer>', Action("tap", 100, 200)),
        ('先点一下do(action="Double Tap", element=[1, 2])</answer>', Action("double_tap", 1, 2)),
        ('<think>x\ndo(action="Long Press", element=[1,2])</think>', Action("long_press", 1, 2)),
        ('Not finish(message="done") yet.</think>\ndo(action="Back")', Action("back")),
        ('do(action="Home")', Action("home")),
        ('do(action="Launch", app="微信")', Action("open_app", app="微信")),
        ('do(action="Type", text="搜索"美食", say("hi") twice")', typing('搜索"美食", say("hi") twice')),
        ('do(action="Type_Name", text="Sam \\"S\\" Ito")', typing('Sam "S" Ito')),
        ('do(action="Wait", duration="3 seconds")', Action("wait", seconds=3)),
        ('do(action="Wait", duration="x seconds")', Action("wait", seconds=1)),
        ('do(action="Take_over", message="Log in")', Action("ask", text="Log in")),
        ('<think>Which Sam?</think><answer>do(action="Interact")</answer>', Action("ask", text="Which Sam?")),
        ('do(action="Note", message="True")', Action("noop")),
        ('do(action="Call_API", instruction="Sum up")', Action("noop")),
        ('finish(message="One ("a")\nand two")', Action("answer", text='One ("a")\nand two'), COMPLETE),
    ],
}
CASES = [(dialect, text, actions) for dialect, cases in MEANINGS.items() for text, *actions in cases]


@pytest.mark.parametrize(("dialect", "text", "actions"), CASES)
def test_a_reply_means_what_its_model_meant_and_is_remembered_so(dialect, text, actions):
    reading = read(dialect, text)
    assert list(reading.actions) == actions
    assert list(read(dialect, reading.remembered).actions) == actions


def test_an_action_at_the_end_of_the_thinking_is_only_a_thought():
    assert read("generic", '<think>{"type": "abort"}</think>{"type": "back"}').actions == (Action("back"),)


@pytest.mark.parametrize(
    ("dialect", "text", "thought"),
    [
        ("generic", 'Go back.\n```json\n{"type": "back"}\n```', "Go back."),
        ("generic", '{"thought": "Go back.", "type": "back"}', "Go back."),
        ("ui-tars", "Thought: Go back.\nNow.\nAction: press_back()", "Go back.\nNow."),
        ("qwen3-vl", "Thought: Lost.\nAction: Go back.\n" + tool(action="key", text="back"), "Lost.\nGo back."),
        ("autoglm", 'Go back.</think><answer>do(action="Back")', "Go back."),
    ],
)
def test_the_thought_comes_without_its_markup(dialect, text, thought):
    assert read(dialect, text).thought == thought


@pytest.mark.parametrize(
    ("dialect", "name", "arguments"),
    [
        ("generic", "tap", {"x": 100, "y": 200}),
        ("generic", "act", {"type": "tap", "x": 100, "y": 200}),
        ("ui-tars", "click", {"start_box": "(100,200)"}),
        ("ui-tars-1.5", "click", {"point": [50, 400]}),
        ("qwen2.5-vl", "mobile_use", {"action": "click", "coordinate": [50, 400]}),
        ("gui-owl-1.5", "mobile_use", {"action": "click", "coordinate": [100, 200]}),
        ("autoglm", "do", {"action": "Tap", "element": [100, 200]}),
    ],
)
def test_a_call_that_the_server_took_out_of_the_text_is_read_once(dialect, name, arguments):
    for text in ("Go on.", "Go on.\n" + tool(**arguments)):
        reading = read(dialect, text, tool_calls=[(name, json.dumps(arguments))])
        assert (reading.actions, reading.thought) == ((Action("tap", 100, 200),), "Go on.")


@pytest.mark.parametrize(
    ("dialect", "text", "confirm"),
    [
        ("autoglm", 'do(action="Tap", element=[1,2], message="支付")', "支付"),
        ("autoglm", 'do(action="Tap", element=[1,2], message="")', "The model marks this as sensitive"),
        ("autoglm", 'do(action="Tap", element=[1,2])', ""),
        ("autoglm", 'do(action="Note", message="True")', ""),
        ("generic", '{"type": "enter", "confirm": "It pays"}', "It pays"),
        ("generic", '{"type": "enter", "confirm": true}', "The model asks for approval"),
        ("generic", '{"type": "enter", "confirm": false}', ""),
    ],
)
def test_a_model_can_ask_for_approval(dialect, text, confirm):
    assert read(dialect, text).confirm == confirm


@pytest.mark.parametrize(
    ("dialect", "text", "why"),
    [
        ("generic", "I would tap the icon.", "holds no action"),
        ("generic", '{"type": "tap", "x": 540, "y": 1900}', "convention .* may be wrong"),
        ("generic", '{"type": "tap", "x": NaN, "y": 1}', "not a number"),
        ("generic", '{"type": "tap", "x": true, "y": 1}', "not a number"),
        ("generic", '{"type": "tap", "x": 1%s, "y": 1}' % ("0" * 400), "^10000"),
        ("generic", '{"type": "tap", "x": 1}', "lacks `y`"),
        ("generic", '{"type": "type", "text": "a", "x": 1}', "no field x"),
        ("generic", '{"type": "type", "text": "\\ud800"}', "Unicode"),
        ("generic", 'Not {"type": "abort"} but {"type": "tap", "x":', "JSON is broken"),
        ("generic", '<think>{"type": "complete"}?</think>I am not sure.', "no action follows"),
        ("generic", '{"type": "back"}' * 11, "11 actions"),
        ("generic", '{"a":' * 5000, "nested too deeply"),
        ("ui-tars", "Action: click(start_box='(1,2,3)')", "two numbers"),
        ("ui-tars", "Action: click(start_box=__import__('os').getpid())", "name=value"),
        ("ui-tars", "Action: fly()", "no action fly"),
        ("ui-tars", "Action: scroll(direction='in')", "direction"),
        ("ui-tars", "Action: type(content='half", "never ends"),
        ("ui-tars-1.5", "Action: click(start_box='(900,900)')", r"to \(500, 2000\); the coordinate convention"),
        ("qwen2.5-vl", tool(action="key", text="volume_up"), "cannot be pressed"),
        ("qwen3-vl", tool(action="terminate", status="maybe"), "success or failure"),
        ("qwen3-vl", '{"name": "computer_use", "arguments": {}}', "no tool"),
        ("autoglm", 'do(action="Back")\ndo(action="Home")', "give one"),
        ("autoglm", "x" * (LONGEST_REPLY + 1), "longer than"),
    ],
    ids=lambda value: value[:40],
)
def test_an_unreadable_reply_is_told_why(dialect, text, why):
    with pytest.raises(Unreadable, match=why):
        read(dialect, text)


@pytest.mark.parametrize(
    ("dialect", "module", "reader", "piece"),
    [("generic", scanning, "json_at", '{"a": 1 '), ("autoglm", calls, "_value_at", 'do(a="x ')],
)
def test_false_starts_do_not_each_read_the_whole_reply(monkeypatch, dialect, module, reader, piece):
    real, starts = getattr(module, reader), []
    monkeypatch.setattr(module, reader, lambda text, start: starts.append(start) or real(text, start))
    with pytest.raises(Unreadable):
        read(dialect, piece * 5000)
    assert 0 < len(starts) < 50


SYNTAX = [
    *"'\"\\()[]{},:= \n\b\ud800",
    *("')", '")', "', x='", "\\u", "\\n", "1e999", "-", "null", "Action: ", "do(", "finish(message=", '{"type": '),
    *("<think>", "</think>", "</answer>", "<tool_call>", "</tool_call>", "```", "<|box_start|>", "{instruction}"),
]
noise = st.lists(st.sampled_from(SYNTAX) | st.text(max_size=4), max_size=12).map("".join)
texts = noise.map(lambda text: text.replace("\ud800", "").lstrip("\b")).filter(str.strip)
points = st.integers(0, 1000)
actions = st.builds(Action, st.sampled_from(list(FIELDS)), points, points, points, points, texts, texts, st.just(5))
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | noise | st.sampled_from([*FIELDS, "click", "key", "Tap"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=5,
)
KEYS = ["type", "action", "x", "y", "text", "thought", "confirm", "coordinate", "element", "time", "name", "arguments"]
WITHOUT_WORD = {
    "generic": (),
    **dict.fromkeys(("ui-tars", "ui-tars-1.5"), ("recent", "noop", "abort")),
    **dict.fromkeys(("qwen2.5-vl", "qwen3-vl", "gui-owl-1.5"), ("double_tap", "drag", "noop")),
    "autoglm": ("drag", "recent", "enter", "abort"),
}


@pytest.mark.parametrize("dialect", BUILT_IN)
@settings(max_examples=120)
@given(action=actions, size=st.tuples(st.integers(600, 3200), st.integers(600, 3200)))
def test_a_written_action_is_read_back(dialect, action, size):
    if action.type == "ask" and dialect.startswith("ui-tars"):
        # Its question is its thought, which cannot hold markup.
        action = Action("ask", text="Which one?")
    reply = find_dialect(dialect).write(action, View(size), "It is next.")
    assert (reply is None) == (action.type in WITHOUT_WORD[dialect])
    if reply:
        first, *rest = read(dialect, reply, View(size)).actions
        assert first.to_json() == pytest.approx(action.to_json(), abs=0.85)
        assert rest == [] or (action.type, rest) == ("answer", [COMPLETE])


def read_or_refused(dialect, text, tool_calls=()):
    with suppress(Unreadable):
        reading = read(dialect, text, tool_calls=tool_calls)
        assert reading.actions == tuple(map(parse_action, reading.actions)) != ()
        assert f"{reading.thought}{reading.remembered}{reading.summary}{reading.confirm}".encode()


@settings(max_examples=400)
@given(
    case=st.sampled_from(CASES), edits=st.lists(st.tuples(st.integers(0, 120), st.integers(0, 6), noise), max_size=3)
)
def test_a_damaged_reply_is_read_or_refused_by_every_dialect(case, edits):
    text = case[1]
    for start, length, inserted in edits:
        text = text[:start] + inserted + text[start + length :]
    for dialect in BUILT_IN:
        read_or_refused(dialect, text)


@settings(max_examples=200)
@given(
    text=noise,
    name=st.sampled_from(["mobile_use", "do", "click", "tap", "type", "wait"]) | noise,
    arguments=st.dictionaries(st.sampled_from(KEYS), json_values).map(json.dumps) | noise,
)
def test_any_text_and_any_call_are_read_or_refused(text, name, arguments):
    for dialect in BUILT_IN:
        read_or_refused(dialect, text + arguments)
        read_or_refused(dialect, text, [(name, arguments)])
