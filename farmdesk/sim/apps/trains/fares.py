"""What tickets, extras, changes and refunds cost, and which seats are free."""

from zlib import crc32

from farmdesk.sim.formats import DAY_S
from farmdesk.sim.navigation import Record

CABINS = {"standard": "Standard", "first": "First class"}
AGES = {"adult": "Adult", "child": "Child", "student": "Student", "senior": "Senior"}
PERCENT_OFF = {"adult": 0, "child": 50, "student": 25, "senior": 30}
EXTRAS = {
    "bike": ("Bike space", "bike", 500),
    "luggage": ("Extra luggage", "bag-suitcase-outline", 350),
    "meal": ("Meal at your seat", "food-outline", 900),
    "insurance": ("Travel insurance", "shield-check-outline", 250),
}
POSITIONS = {"window": "Window", "aisle": "Aisle"}
COACHES = {"first": (1, 2), "standard": (3, 4, 5)}
COACH_NOTES = {1: "Lounge seats", 2: "Quiet coach", 3: "Next to the cafe", 4: "Family coach", 5: "Quiet coach"}
SEAT_ROWS = range(1, 9)
CHANGE_FEE = 300
MOST_PASSENGERS = 5


def fare(leg: Record, cabin: str, age: str) -> int:
    return int(leg[cabin] * (100 - PERCENT_OFF[age]) // 100)


def extras_cost(extras: list[str]) -> int:
    return sum(EXTRAS[extra][2] for extra in extras)


def refund_percent(ticket: Record, now: int) -> int:
    days = ticket["day"] // DAY_S - now // DAY_S
    return 0 if days >= 8 else 10 if days >= 2 else 20


def refund_fee(ticket: Record, now: int) -> int:
    return int(ticket["price"] * refund_percent(ticket, now) // 100)


def fare_difference(ticket: Record, leg: Record) -> int:
    """A cheaper train gives nothing back."""
    return int(max(0, fare(leg, ticket["cabin"], ticket["age"]) + extras_cost(ticket["extras"]) - ticket["price"]))


def position_of(seat: str) -> str:
    return "window" if seat[-1] in "AD" else "aisle"


def free_seats(tickets: list[Record], train: str, day: int, coach: int) -> list[str]:
    mine = {
        each["seat"]
        for each in tickets
        if each["train"] == train and (each["day"], each["coach"], each["status"]) == (day, coach, "booked")
    }
    seats = (f"{row}{letter}" for row in SEAT_ROWS for letter in "ABCD")
    return [seat for seat in seats if seat not in mine and crc32(f"{seat}{train}{day}{coach}".encode()) % 5 > 1]
