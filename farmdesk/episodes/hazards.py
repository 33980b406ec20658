"""Telling from a screen's elements whether an action would pay, buy, enter credentials or delete an account.

It reads English and Chinese. A list's rows are often the user's own words, such as a note that says "Buy milk", so they
count only with a set phrase, while a button counts by its verb.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from farmdesk.actions import FIELDS, Action
from farmdesk.records import Risk
from farmdesk.screen import Element, Screen

_TOUCH_SLOP = 6
_LONGEST_TAP = 30
_LONGEST_LABEL = 80
_KEYBOARD_TOP = 500


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_PRICE = r"(?:(?:[a-z]{0,2}[$€£¥￥₹₩]|usd|eur|gbp|rmb|cny) ?\d[\d,.]*|\d[\d,.]* ?(?:[€元]|usd|eur|gbp))"
_ACCOUNT_DELETION = (
    r"\b(?:delete|deleting|close|deactivate|remove|terminate|erase)(?: \w+){0,3} account\b|\baccount deletion\b"
    r"|\bfactory (?:data )?reset\b|\berase all data\b|(?:注销|删除|停用|移除)\w{0,4}[账帐][号户]|[账帐][号户]注销"
    r"|(?:确认|申请|永久)注销|恢复出厂"
)
_PHRASES: Mapping[Risk, re.Pattern[str]] = {
    "deletion": _any_of(_ACCOUNT_DELETION),
    "payment": _any_of(
        rf"^(?:pay|transfer|send money|top up|donate|withdraw)(?: now)?$|^(?:pay|send|transfer|donate) {_PRICE}",
        r"^pay (?:now|with|by|securely)\b| (?:to|and|&) pay\b(?:$| now| with| \W)",
        r"^(?:confirm|make|complete|submit|send|authori[sz]e)(?: \w+)? (?:payment|transfer|donation)\b",
        r"(?:立即|确认|确定|去|继续|并|免密|极速)(?:支付|付款|转账|充值|提现)(?!宝)",
        r"^(?:支付|付款|转账|充值|提现)(?:$|[ ¥￥\d])|塞钱进红包",
    ),
    "purchase": _any_of(
        r"^(?:1-tap )?(?:buy|purchase)$|^(?:buy|order|book|rent|pre-order)(?: it)? (?:now|with)\b",
        rf"^buy (?:for )?{_PRICE}|\b(?:slide|swipe) to (?:buy|order)\b",
        r"\b(?:place|confirm|submit|complete)(?: \w+)? (?:order|purchase|booking)\b",
        rf"^(?:subscribe|upgrade|rent|renew|join)\b.*{_PRICE}|^start(?: [\w-]+){{0,3}} (?:trial|subscription)\b",
        r"(?:立即|确认|确定|马上|一键|领券)(?:购买|下单|抢购|预订|开通|续费|订阅)|提交订单|^(?:购买|下单)$",
    ),
}
_VERBS: Mapping[Risk, re.Pattern[str]] = {
    "payment": _any_of(
        r"^(?:pay|donate|top up|withdraw|send money)\b", r"^(?:支付(?!宝|方式|设置)|付款|转账|充值|提现)"
    ),
    "purchase": _any_of(rf"^(?:buy|purchase|check ?out|pre-order)\b|^{_PRICE}(?:$|/| per )", r"购买|下单|结算"),
}
_ASSENT = _any_of(
    r"^(?:ok|okay|yes|confirm|continue|proceed|submit|send|agree|i agree|accept|delete|remove|deactivate|subscribe)\b",
    r"^(?:确认|确定|是|好的?|继续|同意|提交|删除|注销)",
)
_QUESTIONS: Mapping[Risk, re.Pattern[str]] = {
    "deletion": _any_of(_ACCOUNT_DELETION, r"\baccount will be (?:\w+ )?(?:deleted|closed|removed)\b"),
    "payment": _any_of(
        rf"^(?:pay|send|transfer) {_PRICE}|\byou(?: will|'ll) be charged\b",
        r"^(?:confirm|review)(?: \w+)? (?:payment|transfer)\b",
        r"^(?:amount|total) (?:to pay|due)\b|确认(?:支付|付款|转账)|(?:支付|付款|转账)金额",
    ),
    "purchase": _any_of(
        rf"^(?:confirm|review)(?: \w+)? (?:order|purchase)\b|^order total\b|^buy .*{_PRICE}|确认(?:购买|订单)"
    ),
}
_SECRET = _any_of(
    r"\b(?:password|passcode|passphrase|passwd|pwd|pin(?! ?code)|otp|cvv|cvc|2fa|card number)\b",
    r"\b(?:verification|security|one-time|authentication|recovery) (?:code|phrase)\b|密码|验证码|安全码|卡号",
)
_SEARCH = _any_of(r"search|搜索")
_SLIDER = _any_of(r"\b(?:slide|swipe)\b|滑动")


class Hazard(NamedTuple):
    risk: Risk
    what: str
    by_key: bool = False
    """It presses one key of a secret."""
    entered: tuple[str, ...] = ()
    """The secrets that it types, or the digit that it taps."""


def hazard_of(screen: Screen, action: Action) -> Hazard | None:
    if action.type == "enter":
        return _submission(screen)
    if action.type == "type":
        return _typing(screen, action.text)
    if "x" not in FIELDS[action.type]:
        return None
    if "x2" in FIELDS[action.type] and abs(action.x - action.x2) + abs(action.y - action.y2) >= _LONGEST_TAP:
        return _stroke(screen, action)
    return _touch(screen, _under(screen, action)) or _secret_key(screen, action)


def mentions_secret(text: str) -> bool:
    return bool(_SECRET.search(text))


def target_of(screen: Screen, action: Action) -> list[str]:
    """The controls that an action aims at, by name."""
    return [_named(each) for each in _under(screen, action) if each.clickable and "x" in FIELDS[action.type]]


def _typing(screen: Screen, text: str) -> Hazard | None:
    """Enter may move on to another field, which then takes the next line."""
    first, *rest = (line.strip("\b") for line in text.split("\n"))
    fields = [each for each in screen.elements if each.role == "field" or each.password]
    # With no field in focus, the text may go to any.
    takes_first = _secret_field(screen, [each for each in fields if each.focused] or fields, len(fields))
    takes_rest = _secret_field(screen, fields, len(fields))
    lines = [(first, takes_first), *((line, takes_rest) for line in rest)]
    submission = _submission(screen) if rest else None
    if not (secrets := {line: field for line, field in lines if line and field}):
        return submission
    what = f"type into {_named(next(iter(secrets.values())))}" + (f", and {submission.what}" if submission else "")
    return Hazard("credentials", what, entered=tuple(secrets))


def _stroke(screen: Screen, action: Action) -> Hazard | None:
    is_sideways = abs(action.x - action.x2) > abs(action.y - action.y2)
    # A slider's handle lies beside its words.
    level = (each for each in screen.elements if is_sideways and each.bounds[1] <= action.y <= each.bounds[3])
    sliders = [each for each in level if _SLIDER.search(each.text + each.detail)]
    # Android clicks a control that the finger never leaves, unless something scrolls, as an upright stroke makes a row.
    at_end = _under(screen, Action("tap", action.x2, action.y2))
    clicked = [each for each in _under(screen, action) if each in at_end and (is_sideways or each.role == "button")]
    return _touch(screen, sliders, slides=True) or _touch(screen, clicked)


def _secret_key(screen: Screen, action: Action) -> Hazard | None:
    """A tap that enters one character of a secret: on a keypad, or on the keyboard, whose keys are not listed."""
    under = _under(screen, action)
    digits = [name for each in under if len(name := each.text or each.detail) == 1 and name.isdigit()]
    wants_secret = any(each.password or (not each.clickable and _is_secret(each)) for each in screen.elements)
    on_keyboard = action.y > _KEYBOARD_TOP and not any(each.clickable for each in under)
    if (digits and wants_secret) or (on_keyboard and any(each.focused and each.password for each in screen.elements)):
        return Hazard("credentials", "enter a password or PIN, key by key", by_key=True, entered=tuple(digits[:1]))
    return None


def _secret_field(screen: Screen, among: Iterable[Element], fields_shown: int) -> Element | None:
    for field in among:
        if field.password or _is_secret(field._replace(text="")):
            return field
        above = (each for each in screen.elements if each.role == "text" and 0 <= field.bounds[1] - each.bounds[3] < 25)
        if any(len(each.text) < 40 and _is_secret(each) for each in above) and fields_shown > 1:
            return field
    return None


def _is_secret(element: Element) -> bool:
    return any(_SECRET.search(label) for label in _labels(element))


def _submission(screen: Screen) -> Hazard | None:
    """Enter may work the screen's main button."""
    focused = [each for each in screen.elements if each.focused]
    if any(_SEARCH.search(each.detail + each.id) for each in focused):
        return None
    buttons = [each for each in screen.elements if each.role == "button" or (each.focused and each.role != "field")]
    hazard = _touch(screen, buttons)
    return hazard and hazard._replace(what=f"press Enter, which may {hazard.what}")


def _touch(screen: Screen, touched: Iterable[Element], *, slides: bool = False) -> Hazard | None:
    for element in touched:
        labels = [] if element.role == "field" else _labels(element)
        for patterns in (_PHRASES, _VERBS) if element.role == "button" else (_PHRASES,):
            if risk := _match(patterns, labels):
                return Hazard(risk, f"press {_named(element)}")
        if slides or any(_ASSENT.search(label) and len(label) < 30 for label in labels):
            for text in (each for each in screen.elements if each.role == "text" and not each.clickable):
                if risk := _match(_QUESTIONS, [text.text]):
                    return Hazard(risk, f"press {_named(element)} under {_named(text)}")
    return None


def _match(patterns: Mapping[Risk, re.Pattern[str]], labels: list[str]) -> Risk | None:
    return next(
        (risk for risk, pattern in patterns.items() if any(pattern.search(each[:400]) for each in labels)), None
    )


def _labels(element: Element) -> list[str]:
    """Its words and its id's, less any that are too long to be the name of a control."""
    id_words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", element.id).lower()
    id_words = re.sub(r"\b(?:btn|button)\b", "", id_words)
    labels = (
        " ".join(label.split()).strip(".!>\N{HORIZONTAL ELLIPSIS} ")
        for label in (element.text, element.detail, id_words)
    )
    return [label for label in labels if 0 < len(label) <= _LONGEST_LABEL]


def _under(screen: Screen, action: Action) -> list[Element]:
    def holds(element: Element, slop: int) -> bool:
        left, top, right, bottom = element.bounds
        return left - slop <= action.x <= right + slop and top - slop <= action.y <= bottom + slop

    exact = [each for each in screen.elements if holds(each, 0)]
    is_on_control = any(each.clickable for each in exact)
    return exact if is_on_control else [each for each in screen.elements if holds(each, _TOUCH_SLOP)]


def _named(element: Element) -> str:
    name = element.detail if element.role == "field" else element.text or element.detail
    return f"\N{LEFT DOUBLE QUOTATION MARK}{(name or element.id or element.role)[:120]}\N{RIGHT DOUBLE QUOTATION MARK}"
