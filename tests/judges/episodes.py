"""Evidence, and judges on a scripted server, for tests."""

from dataclasses import replace

from PIL import Image

from farmdesk.actions import Action
from farmdesk.judges.catalogue import Catalogue
from farmdesk.judges.definition import Definition
from farmdesk.judges.evidence import Evidence
from farmdesk.judges.registry import load_judge
from farmdesk.records import Criteria, Ending
from farmdesk.screen import Captured, Element, Screen
from farmdesk.store.workspace_store import open_workspace


def screen(text="", package="", shade=0):
    """Its picture is of one grey, by which a test knows it again."""
    elements = tuple(Element(line, "text", (0, 0, 10, 10)) for line in text.splitlines())
    return Screen(elements, package, Captured(Image.new("RGB", (108, 240), (shade,) * 3)))


def evidence(*texts, packages=(), criteria=Criteria(), **changes):  # noqa: B008
    """Screen n has the shade n."""
    texts = texts or [""] * (len(packages) or 3)
    screens = tuple(screen(text, packages[n] if packages else "", n + 1) for n, text in enumerate(texts))
    actions = (*[Action("tap", 500, 500)] * (len(screens) - 2), Action("complete"))
    return replace(Evidence("Turn Wi-Fi off", criteria, screens, actions, Ending.COMPLETE, "task", (), None), **changes)


def screens_shown(asked):
    return [image.getpixel((0, 0))[0] for image in asked.images]


def save(workspace, name, **definition):
    return str(Catalogue(open_workspace(workspace)).save(name, Definition(**definition), replace=True))


def judge_on(server, workspace, settings=None, **definition):
    server.save(workspace, **settings or {})
    return load_judge(save(workspace, "j", model="m", **definition), workspace)


def result(judgement):
    return str(judgement.cause or judgement.outcome)
