from dataclasses import replace

import pytest

from farmdesk.sim.apps import installed
from farmdesk.sim.inspection.faults import faults_of
from farmdesk.sim.layout import Glyph, Meaning, Node, Text
from farmdesk.sim.material.controls import button
from farmdesk.sim.material.pages import page, top_bar
from farmdesk.sim.navigation import Edge, View


@pytest.mark.parametrize("name", installed())
def test_an_app_has_no_dead_end_and_no_misprint(name):
    assert faults_of(installed()[name], seeds=(1, 2)) == []


def faults_with(monkeypatch, *rows, views=None, edges=(), seed=0):
    home = View(lambda context: page(context, top_bar(""), rows))
    app = replace(installed()["answers"], views={"sheet": home, **(views or {})}, edges=edges)
    monkeypatch.setitem(installed(), "answers", app)
    return "\n".join(faults_of(app, [seed]))


@pytest.mark.parametrize(
    ("ink", "fault"),
    [
        ((Text(0, 20, "One"), Text(10, 22, "Two")), "'Two' overlaps 'One'"),
        ((Text(0, 20, "One"), Glyph(10, 20, "star")), "'an icon' overlaps 'One'"),
        ((Text(80, 20, "Far too long"),), "runs out of its place"),
        ((Text(0, 20, "Squeezed", room=20),), "is cut short"),
        ((Text(0, 20, "\U0001f9a9"),), "no font has"),
        ((Text(0, 20, "Hello {name}"),), "looks like a placeholder"),
        ((Text(0, 20, "Pale", colour="card"),), "too faint"),
        ((Glyph(20, 20, "no-such-icon"),), "there is no icon"),
    ],
)
def test_a_misprint_is_found(monkeypatch, ink, fault):
    assert fault in faults_with(monkeypatch, Node(100, 40, ink, meaning=Meaning("text", "row", "row")))


def test_english_on_a_chinese_phone_is_found(monkeypatch):
    assert "'Unheard' is not translated" in faults_with(monkeypatch, Node(200, 40, (Text(0, 20, "Unheard"),)), seed=2)


def test_faults_of_navigation_are_found(monkeypatch):
    bare = View(lambda _: Node(360, 100))
    edges = (Edge("sheet", "go", "submitted"), Edge("sheet", "out", "clock/nowhere"))
    controls = button("go", "Go"), button("dud", "Dud")
    faults = faults_with(monkeypatch, *controls, views={"submitted": bare, "island": bare}, edges=edges)
    assert "answers/submitted is a dead end" in faults
    assert "answers/island is unreachable" in faults
    assert "a control sends dud" in faults
    assert "clock/nowhere, which does not exist" in faults
