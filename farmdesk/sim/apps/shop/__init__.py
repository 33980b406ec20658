"""Cartnest, a shop that is paid from the wallet."""

from farmdesk.sim.apps.shop import account, addresses, after_sales, browsing, cart, checkout, orders, product, searching
from farmdesk.sim.apps.shop.parts import TABS
from farmdesk.sim.apps.shop.seed import seed
from farmdesk.sim.navigation import App, Edge

_PARTS = (browsing, searching, product, cart, checkout, account, addresses, orders, after_sales)
_TABS = [name for name, _, _ in TABS]

APP = App(
    name="shop",
    label="Cartnest",
    package="com.example.shop",
    icon="shopping",
    colour="#ee4d1f",
    hue=14,
    seed=seed,
    tones={
        "primary": ("#e03e12", "#ff9470"),
        "brand": ("#e8461a", "#a8330f"),
        "surface": ("#f4f4f6", "#121214"),
        "card": ("#ffffff", "#212125"),
        "raised": ("#e9e9ed", "#2e2e33"),
        "tonal": ("#ffe6dc", "#4a2417"),
        "muted": ("#6a6a72", "#adadb5"),
    },
    online=True,
    alerts=(
        ("Flash deals are live", "Prices have dropped on things you may like"),
        ("Still thinking it over?", "Your cart is waiting for you"),
        ("New coupons", "Claim them in the coupon center"),
    ),
    records={
        "products": {
            "name": "", "kind": "", "category": "", "brand": "", "price": 0, "was": 0, "rating": 0, "sold": 0,
            "fast": False,
        },
        "cart": {"product": "", "name": "", "kind": "", "colour": "", "size": "", "quantity": 1, "price": 0},
        "coupons": {"code": "", "discount": 0, "minimum": 0, "expires_at": 0, "used": False},
        "addresses": addresses.BLANK,
        "orders": {
            "number": "", "name": "", "items": [], "status": "paid", "total": 0, "shipping": 0, "discount": 0,
            "coupon": "", "delivery": "standard", "recipient": "", "street": "", "city": "", "card": "", "note": "",
            "courier": "", "tracking": "", "reason": "", "time": 0, "arrives_at": 0, "closed_at": 0,
        },
        "reviews": {"order": "", "product": "", "name": "", "stars": 0, "text": "", "time": 0},
    },
    ignored=("selected", "searches"),
    views={name: view for part in _PARTS for name, view in part.VIEWS.items()},
    edges=(
        *(Edge(source, name, None if name == source else name, root=True) for source in _TABS for name in _TABS),
        *(edge for part in _PARTS for edge in part.EDGES),
    ),
)  # fmt: skip
