"""Postbird, for mail. A mail lies in one folder, and holds the names of its labels."""

from farmdesk.sim.apps.mail import attaching, filing, lists, organising, preferences, reading, seeding, writing
from farmdesk.sim.navigation import App, View

_SEARCH = {"query": "", "flags": "", "sender": "", "period": "", "picked": ""}

APP = App(
    name="mail",
    label="Postbird",
    package="com.example.mail",
    icon="email",
    colour="#d2432f",
    hue=10,
    tones={"surface": ("#fffbf9", "#171312"), "primary": ("#b8341f", "#ffb4a4"), "tonal": ("#ffe0d8", "#5a2c23")},
    online=True,
    alerts=(
        ("Your mailbox is 80% full", "Empty the trash to free up space"),
        ("Postbird tip", "Swipe a message to clear it from your inbox"),
    ),
    takes={"text": "shared", "image": "shared", "file": "shared"},
    seed=seeding.seed,
    records={"mails": seeding.MAIL, "labels": {"name": ""}, "rules": organising.RULE},
    ignored=("unread", "searches", "mails.*.time"),
    views={
        "inbox": View(lists.inbox, form=lambda _: {"tab": "primary", "picked": ""}),
        "folders": View(lists.folders),
        "folder": View(lists.folder, form=lambda _: {"picked": ""}),
        "search": View(lists.search, form=lambda _: dict(_SEARCH), focus="query", fields=("query",)),
        "senders": View(lists.senders, sheet=True),
        "periods": View(lists.periods, sheet=True),
        "message": View(reading.message, "mails"),
        "attachment": View(reading.attachment, form=lambda _: {"mail": ""}),
        "actions": View(reading.actions, sheet=True),
        "move": View(reading.move, sheet=True),
        "label": View(reading.label_picker, sheet=True),
        "erase": View(reading.erase, dialog=True),
        "empty": View(reading.empty, dialog=True),
        "block": View(reading.block_sender, "mails", dialog=True),
        "unsubscribe": View(reading.unsubscribe, "mails", dialog=True),
        **writing.VIEWS,
        **attaching.VIEWS,
        **organising.VIEWS,
        **preferences.VIEWS,
    },
    edges=(*filing.EDGES, *writing.EDGES, *attaching.EDGES, *organising.EDGES, *preferences.EDGES),
)
