"""Picnook, a feed of pictures."""

from farmdesk.sim.apps.social import browsing, composing, data, profiles, reacting, saving, settings
from farmdesk.sim.navigation import App, Edge

_PARTS = (browsing, reacting, saving, composing, profiles, settings)
_TABS = ("feed", "explore", "activity", "me")
_WITH_POSTS = (*_TABS, "topic", "search", "profile", "saved", "collection", "archive")
_WITH_PEOPLE = ("feed", "post", "search", "activity", "people", "requests", "blocked")

APP = App(
    name="social",
    label="Picnook",
    package="com.example.social",
    icon="camera-iris",
    colour="#e0307a",
    hue=335,
    seed=data.seed,
    records={
        "accounts": data.ACCOUNT,
        "posts": data.POST,
        "comments": data.COMMENT,
        "collections": data.COLLECTION,
        "activity": data.ACTIVITY,
    },
    tones={
        "primary": ("#dc2670", "#ff6fa5"),
        "surface": ("#ffffff", "#151518"),
        "card": ("#f5f5f7", "#222227"),
        "raised": ("#ececef", "#303036"),
        "ink": ("#141418", "#f4f4f6"),
        "muted": ("#6c6c76", "#a6a6b0"),
        "faint": ("#dcdce1", "#3a3a41"),
    },
    online=True,
    alerts=(
        ("Picnook", "See what people you follow have shared"),
        ("Popular now", "Today's most liked photos are in Explore"),
        ("Your week in pictures", "You have not posted for a while"),
    ),
    takes={"text": "shared", "image": "shared"},
    # Not every comment can be deleted, so the feed begins with a post of the owner's that has one.
    example={
        "apps.social.posts.p0.account": "",
        "apps.social.posts.p0.author": "",
        "apps.social.comments.+": {"post": "p0", "text": "+1"},
    },
    views={name: view for part in _PARTS for name, view in part.VIEWS.items()},
    edges=(
        *(Edge(source, target, target) for source in _TABS for target in (*_TABS, "compose")),
        *(Edge(source, "post", "post", push=True) for source in _WITH_POSTS),
        *(Edge(source, "profile", "profile", push=True) for source in _WITH_PEOPLE),
        *(edge for part in _PARTS for edge in part.EDGES),
    ),
)
