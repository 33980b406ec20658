"""Checks on what a user says of a phone."""

import re
from collections.abc import Iterable
from typing import Any

from farmdesk.errors import BadInput
from farmdesk.service import views
from farmdesk.store.phone_secrets import PLACEHOLDER

MAX_NAME = 100
MAX_TAG = 40
MAX_COMMAND = 4000


def require_utf8(text: str, what: str) -> None:
    """A byte of a command line that is not UTF-8 arrives as a lone surrogate."""
    if re.search("[\ud800-\udfff]", text):
        raise BadInput(f"{what} is not UTF-8 text; type it again, in a terminal that is set to UTF-8")


def checked_tags(tags: Iterable[str]) -> list[str]:
    tags = list(dict.fromkeys(tag.strip() for tag in tags))
    for tag in tags:
        if not 0 < len(tag) <= MAX_TAG or not tag.isprintable() or "," in tag:
            raise BadInput(f"{tag!r} cannot be a tag; use 1 to {MAX_TAG} printable characters, and no comma")
    return tags


def checked_fields(settings: views.PhoneSettings, secret: str | None, *, has_secret: bool = False) -> dict[str, Any]:
    """As the store takes them. `has_secret` is whether the keyring has one for it already."""
    name, command, variable = settings.name.strip(), settings.on_connect.strip(), settings.secret_env.strip()
    if len(name) > MAX_NAME or not name.isprintable():
        raise BadInput(f"{name[:200]!r} cannot name a phone; use up to {MAX_NAME} printable characters")
    if len(command) > MAX_COMMAND or "\0" in command + (secret or ""):
        raise BadInput(f"The after-connect command is over {MAX_COMMAND} characters, or holds a NUL; correct it")
    require_utf8(command + (secret or ""), "The after-connect command, or its secret,")
    # The text is not repeated, as it may be the secret itself.
    if variable and not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", variable):
        raise BadInput("The secret's variable is not a name; give the variable's name, like FARM_KEY, not its value")
    if variable and secret:
        raise BadInput("Both a secret and a variable that holds one were given; give one of them")
    if (variable or secret) and PLACEHOLDER not in command:
        raise BadInput(f"The after-connect command does not use the secret; write {PLACEHOLDER} where it belongs")
    if PLACEHOLDER in command and not (variable or secret or (has_secret and secret is None)):
        raise BadInput(f"The after-connect command has {PLACEHOLDER}; give the secret, or a variable that holds it")
    if settings.display_id is not None and not 0 <= settings.display_id < 2**31:
        raise BadInput(f"There is no display {settings.display_id}; choose one that the phone lists")
    return {
        "name": name,
        "tags": checked_tags(settings.tags),
        "on_connect": command,
        "secret_env": variable,
        "display_id": settings.display_id,
    }
