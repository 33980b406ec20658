"""Coinfold, a wallet. Other apps pay from it through `ledger`."""

from farmdesk.sim.apps.wallet import cards, dues, history, home, pots, transfers
from farmdesk.sim.apps.wallet.parts import TABS
from farmdesk.sim.apps.wallet.seed import seed
from farmdesk.sim.navigation import App, Edge

_TABS = [name for name, _, _ in TABS]

APP = App(
    name="wallet",
    label="Coinfold",
    package="com.example.wallet",
    icon="wallet",
    colour="#0f6b4d",
    hue=156,
    seed=seed,
    tones={
        "primary": ("#0f6b4d", "#b4e66e"),
        "on_primary": ("#ffffff", "#0c2e24"),
        "surface": ("#f3f5f1", "#0e1412"),
        "card": ("#ffffff", "#1a2320"),
        "raised": ("#e5eae3", "#26312d"),
        "tonal": ("#d5ecc0", "#2c4a36"),
        "deep": ("#0c3b2e", "#11342a"),
        "lime": ("#c6f26b", "#c6f26b"),
    },
    online=True,
    alerts=(
        ("Your week in money", "See where it went in Insights"),
        ("Bills are coming up", "Check what is due this month"),
        ("Stay safe", "Coinfold will never ask you to move money to a safe account"),
    ),
    records={
        "cards": {"name": "", "number": "", "last4": "", "code": "", "expiry": "", "frozen": False},
        "transactions": {
            "kind": "payment", "name": "", "amount": 0, "note": "", "category": "account", "card": "", "time": 0,
            "month": 1, "reference": "",
        },
        "requests": {
            "name": "", "amount": 0, "note": "", "incoming": False, "status": "pending", "time": 0, "reminded": False,
        },
        "bills": {"name": "", "service": "", "account": "", "amount": 0, "due_at": 0, "paid": False, "autopay": False},
        "pots": {"name": "", "saved": 0, "goal": 0},
    },
    views=home.VIEWS | history.VIEWS | transfers.VIEWS | dues.VIEWS | cards.VIEWS | pots.VIEWS,
    edges=(
        *(Edge(source, name, None if name == source else name, root=True) for source in _TABS for name in _TABS),
        *home.EDGES, *history.EDGES, *transfers.EDGES, *dues.EDGES, *cards.EDGES, *pots.EDGES,
    ),
)  # fmt: skip
