"""What goods and their delivery cost."""

from farmdesk.sim.navigation import Record

FREE_FROM = 4900
MOST_OF_ONE = 20
DELIVERIES = {"standard": ("Standard", 499, 5), "express": ("Express", 999, 1), "pickup": ("Locker pickup", 199, 3)}
"""Each with its label, its fee and its days."""


def unit_price(product: Record, kind: Record, size: str) -> int:
    return int(product["price"] + (kind["step"] * kind["sizes"].index(size) if size in kind["sizes"] else 0))


def line_of(product: Record, kind: Record, colour: str, size: str, quantity: int) -> Record:
    """Of the cart or of an order."""
    chosen = {"colour": colour, "size": size, "quantity": quantity, "price": unit_price(product, kind, size)}
    return {"product": product["id"], "name": product["name"], "kind": kind["id"], **chosen}


def subtotal(lines: list[Record]) -> int:
    return sum(line["price"] * line["quantity"] for line in lines)


def fee(delivery: str, cents: int) -> int:
    return 0 if delivery != "express" and cents >= FREE_FROM else DELIVERIES[delivery][1]
