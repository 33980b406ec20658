"""The account: passengers, saved routes, credit and preferences."""

import re

from farmdesk.sim.apps.trains import fares, parts
from farmdesk.sim.apps.trains.parts import PALE, WHITE
from farmdesk.sim.formats import money
from farmdesk.sim.layout import WIDTH, Many, Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, art, boxed, down, group, icon, text
from farmdesk.sim.material.choices import chips
from farmdesk.sim.material.controls import button, field, gap, icon_button
from farmdesk.sim.material.pages import confirmation, dialog, matches_query, page, query_bar
from farmdesk.sim.material.rows import nothing_here, row
from farmdesk.sim.navigation import Context, Record

_ALERTS = {"delays": "Delay alerts", "platforms": "Platform changes", "offers": "Offers and news"}


def account(context: Context) -> Node:
    data = context.data
    rows = [
        gap(8),
        parts.link("passengers", tr("Passengers"), tr("{n} saved", n=len(data["passengers"])), "account-multiple"),
        parts.link("routes", tr("Saved routes"), tr("{n} saved", n=len(data["routes"])), "star"),
        parts.link("redeem", tr("Travel credit"), money(data["credit"]), "ticket-percent"),
        parts.link("email", tr("Email for tickets"), data["email"], "email"),
        parts.link("preferences", tr("Preferences"), tr("Home station, seat and alerts"), "tune"),
        parts.link("rules", tr("Fees and rules"), "", "information"),
    ]
    return parts.tab_page(context, _profile(data["name"]), rows)


@cached(64)
def _profile(name: str) -> Node:
    words = down(text(name, 22, WHITE, width=248, medium=True), text(tr("Railbird member"), 13, PALE))
    return group(boxed(across(art("portrait", name, 64, 64, 32), words, gap=16), "navy", pad=(16, 20)), "profile")


def passengers(context: Context) -> Node:
    rows = [_passenger(each, each["name"] == context.data["name"]) for each in context.data["passengers"]]
    return page(context, parts.bar(tr("Passengers")), [gap(8), *rows], bottom=parts.action("add", "Add passenger"))


@cached()
def _passenger(person: Record, is_owner: bool) -> Node:
    detail = " · ".join([tr("You")] * is_owner + [tr(fares.AGES[person["age"]]), person["document"]])
    return parts.link("person", person["name"], detail, "account-outline", person["id"])


def editor(context: Context) -> Node:
    is_new = context.frame["screen"] == "add"
    remove = () if is_new else (icon_button("remove", "trash-can-outline", "Remove", colour=WHITE),)
    rows = [
        gap(8),
        button("contacts", "Fill in from Contacts") if is_new else None,
        field(context, "name", "Full name", 328),
        field(context, "document", "ID number", 328),
        field(context, "phone", "Phone (optional)", 328),
        parts.section("Passenger type"),
        chips("age", fares.AGES, context.form["age"]),
    ]
    top = parts.bar(tr("Add passenger" if is_new else "Edit passenger"), *remove)
    return page(context, top, rows, bottom=parts.action("save", "Save"))


def entered(context: Context) -> Record:
    form = {key: value.strip() for key, value in context.form.items()}
    return form | {"document": form["document"].upper()}


def objection(context: Context) -> str:
    person = entered(context)
    own = context.subject if context.frame["screen"] == "edit" else ""
    if not person["name"]:
        return tr("Enter the passenger's name")
    if not re.fullmatch(r"[A-Z0-9]{6,18}", person["document"]):
        return tr("An ID number has 6 to 18 letters and digits")
    if any(each["document"] == person["document"] and each["id"] != own for each in context.data["passengers"]):
        return tr("Another passenger has this ID number")
    return ""


def contacts(context: Context) -> Node:
    people = [each for each in context.all("contacts/people") if matches_query(context, each["name"])]
    people.sort(key=lambda each: each["name"])
    rows = Many(people, lambda each: row("contact", each["name"], value=each["id"], person=True))
    return page(
        context, query_bar(context, "Search contacts"), [rows if people else nothing_here("account", "Nobody found")]
    )


def remove(context: Context) -> Node:
    words = tr("{name} will be taken off your list. Tickets already bought stay valid.", name=context.record["name"])
    return confirmation(context, "Remove this passenger?", words, "Remove")


def routes(context: Context) -> Node:
    rows = [_route(each) for each in context.data["routes"]] or [nothing_here("star-outline", "No saved routes")]
    hint = parts.note("To save a route, search for it and tap the star.")
    return page(context, parts.bar(tr("Saved routes")), [gap(8), *rows, hint])


@cached()
def _route(route: Record) -> Node:
    name = parts.route_name(route)
    forget = icon_button("forget", "trash-can-outline", tr("Remove {name}", name=name), value=route["id"])
    line = across(icon("star", 22, "primary"), text(name, 15, width=226, lines=2, name="route"), forget, gap=10)
    return boxed(line, "card", pad=(0, 4), margin=(12, 2), radius=10, w=WIDTH - 24)


def redeem(context: Context) -> Node:
    words = down(
        text(tr("Travel credit"), 13, PALE), text(money(context.data["credit"]), 34, WHITE, medium=True), width=288
    )
    rows = [
        group(boxed(words, "#2c3fa6", fade="#1a2565", pad=20, margin=(16, 12), radius=16), "credit"),
        field(context, "code", "Voucher code", 328),
        parts.action("enter", "Redeem"),
    ]
    return page(context, parts.bar(tr("Travel credit")), rows)


def voucher(context: Context) -> Record | None:
    code = context.form["code"].strip().upper()
    return None if code in context.data["redeemed"] else context.get("vouchers", code)


def add_credit(context: Context) -> None:
    if found := voucher(context):
        context.set("credit", context.data["credit"] + found["value"])
        context.toggle("redeemed", found["id"])
        context.fill(code="")
        context.focus = ""
        context.toast(tr("{amount} added", amount=money(found["value"])))


def email(context: Context) -> Node:
    return dialog(context, tr("Email for tickets"), [field(context, "email", "New email", 264, fill="card")], "Save")


def is_an_address(context: Context) -> bool:
    return bool(re.fullmatch(r"[^@\s]+@[^@\s]+\.[^@\s]+", context.form["email"].strip()))


def preferences(context: Context) -> Node:
    data = context.data
    rows = [
        gap(8),
        parts.link("station", tr("Home station"), data["station"], "home-outline", "home"),
        parts.section("Preferred seat"),
        chips("position", fares.POSITIONS, data["position"]),
        parts.section("Notifications"),
        *(row("alert", tr(label), value=topic, on=data["alerts"][topic]) for topic, label in _ALERTS.items()),
    ]
    return page(context, parts.bar(tr("Preferences")), rows)
