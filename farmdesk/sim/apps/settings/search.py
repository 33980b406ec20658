"""Searching Settings. A result opens the screen that holds it."""

from functools import partial

from farmdesk.sim.apps.settings.pages import PAGES, Link
from farmdesk.sim.layout import Node
from farmdesk.sim.look import tr
from farmdesk.sim.material.pages import matches_query, page, query_bar
from farmdesk.sim.material.rows import nothing_here, row
from farmdesk.sim.navigation import Context, Edge, View

# Each is a title, the page where it is listed, the screen that it opens, and other words that find it.
_INDEX = [
    (
        entry.title,
        listed.title,
        entry.screen if isinstance(entry, Link) else screen,
        entry.summary * ("{" not in entry.summary),
    )
    for screen, listed in PAGES.items()
    for entry in listed.entries
]


def _search(context: Context) -> Node:
    is_asked = bool(context.form["query"].strip())
    rows = [
        row("result", tr(title), tr(place), value=screen, icon="cog-outline")
        for title, place, screen, words in _INDEX * is_asked
        if matches_query(context, tr(title), tr(words), title, words, words.replace("-", ""))
    ]
    empty = nothing_here("magnify", "No results" if is_asked else "Search settings")
    return page(context, query_bar(context, "Search settings"), rows or [empty])


def _is_for(screen: str, context: Context) -> bool:
    return context.value == screen


VIEWS = {"search": View(_search, form=lambda _: {"query": ""}, focus="query", example=lambda _: {"query": "Dis"})}
EDGES = (
    Edge("main", "search", "search"),
    *(
        Edge("search", "result", screen, partial(_is_for, screen))
        for screen in dict.fromkeys(each[2] for each in _INDEX)
    ),
)
