"""A stand-in for each model finds two marks in the image that it was sent, and replies as that model does."""

import math

import numpy as np
import pytest
from PIL import Image

from farmdesk.agents.model import ModelAgent
from farmdesk.models.chat import Chat
from farmdesk.phones.adb.display import Display
from farmdesk.screen import Captured, Screen
from farmdesk.tasks.instances import instantiate
from farmdesk.tasks.model import Task
from tests.models.server import ModelServer

SCREENS = [(720, 1600), (1080, 2400), (1440, 3200), (2400, 1080)]
IN_PIXELS = ("ui-tars-1.5", "qwen2.5-vl")
# Worked out from each processor's rule, in the order of SCREENS.
SENT = {
    "generic": [(672, 1493), (672, 1493), (672, 1493), (1493, 672)],
    "ui-tars": [(728, 1596), (952, 2156), (952, 2156), (2156, 952)],
    "ui-tars-1.5": [(728, 1596), (1092, 2408), (1428, 3192), (2408, 1092)],
    "qwen2.5-vl": [(728, 1596), (1092, 2408), (1428, 3192), (2408, 1092)],
    "qwen3-vl": [(704, 1600), (1088, 2400), (1440, 3200), (2400, 1088)],
    "gui-owl-1.5": [(704, 1600), (1088, 2400), (1440, 3200), (2400, 1088)],
    "autoglm": [(728, 1596), (1036, 2352), (1036, 2352), (2352, 1036)],
}
CLICK = '<tool_call>\n{"name": "mobile_use", "arguments": {"action": "click", "coordinate": [%d, %d]}}\n</tool_call>'
SWIPE = (
    '<tool_call>\n{"name": "mobile_use", "arguments": {"action": "swipe", "coordinate": [%d, %d], '
    '"coordinate2": [%d, %d]}}\n</tool_call>'
)
REPLIES = {
    "generic": (
        'The red mark is the target.\n{"type": "tap", "x": %d, "y": %d}',
        '```json\n{"thought": "Red to blue", "type": "swipe", "x": %d, "y": %d, "x2": %d, "y2": %d}\n```',
    ),
    "ui-tars": (
        "Thought: The red mark is the target.\nAction: click(start_box='(%d,%d)')",
        "Thought: Red to blue.\nAction: scroll(start_box='<|box_start|>(%d,%d)<|box_end|>', "
        "end_box='<|box_start|>(%d,%d)<|box_end|>')",
    ),
    "ui-tars-1.5": (
        "Thought: 我要点击红色的标记。\nAction: click(start_box='(%d,%d)')",
        "Thought: Red to blue.\nAction: drag(start_point='<point>%d %d</point>', end_point='<point>%d %d</point>')",
    ),
    "qwen2.5-vl": (CLICK, SWIPE),
    "qwen3-vl": (
        f'Thought: The red mark is the target.\nAction: "Tap the red mark."\n{CLICK}',
        f"Thought: It has to move.\nAction: Swipe from red to blue.\n{SWIPE}",
    ),
    "gui-owl-1.5": (f"Action: Tap the red mark.\n{CLICK}", f"Action: Swipe from red to blue.\n{SWIPE}"),
    "autoglm": (
        '我需要点击红色的标记。\ndo(action="Tap", element=[%d, %d])',
        '<think>Red to blue.</think>\n<answer>do(action="Swipe", start=[%d,%d], end=[%d,%d])</answer>',
    ),
}


def marked(size, red, blue):
    image = Image.new("RGB", size)
    for (x, y), colour in ((red, "red"), (blue, "blue")):
        image.paste(colour, (x - 10, y - 10, x + 10, y + 10))
    return Screen(picture=Captured(image))


def found(image, channel, grid):
    weights = np.asarray(image.getchannel(channel))
    lines = (weights.sum(axis) for axis in (0, 1))
    centres = (np.average(np.arange(len(line)) + 0.5, weights=line) / len(line) for line in lines)
    return [round(centre * side) for centre, side in zip(centres, grid, strict=True)]


async def misses(dialect, sizes_and_marks, **settings):
    """The distances in pixels from marks to touches, and the sizes sent. The first step taps, and the others swipe."""
    sent = []

    def look(asked):
        image = asked.images[-1]
        sent.append(image.size)
        grid = image.size if dialect in IN_PIXELS else (1000, 1000)
        red, blue = found(image, "R", grid), found(image, "B", grid)
        return REPLIES[dialect][0] % (*red,) if len(sent) == 1 else REPLIES[dialect][1] % (*red, *blue)

    distances = []
    with ModelServer(look) as server:
        agent = ModelAgent(Chat(server.endpoint(dialect=dialect, **settings)))
        player = agent.begin(instantiate(Task(id="marks", instruction="Touch the marks"), 0))
        for size, red, blue in sizes_and_marks:
            action = (await player.decide(marked(size, red, blue))).action
            distances.append(math.dist(Display(*size).to_pixels(action.x, action.y), red))
            if action.type != "tap":
                distances.append(math.dist(Display(*size).to_pixels(action.x2, action.y2), blue))
    return distances, sent


@pytest.mark.parametrize("screen", range(len(SCREENS)))
@pytest.mark.parametrize("dialect", REPLIES)
async def test_a_tap_and_a_swipe_land_within_3_pixels(dialect, screen):
    width, height = size = SCREENS[screen]
    steps = [(size, (width - 17, height - 23), (50, 50)), (size, (31, height * 5 // 7), (width * 2 // 3, 14))]
    distances, sent = await misses(dialect, steps)
    assert sent == [SENT[dialect][screen]] * 2
    assert len(distances) == 3
    assert max(distances) <= 3


@pytest.mark.parametrize("dialect", IN_PIXELS)
async def test_pixels_land_under_a_budget_and_after_the_screen_turns(dialect):
    steps = [((1080, 2400), (1001, 2222), (50, 50)), ((2400, 1080), (2222, 1001), (333, 77))]
    distances, sent = await misses(dialect, steps, max_pixels=1_003_520)
    assert sent == [(672, 1484), (1484, 672)]
    assert max(distances) <= 3
