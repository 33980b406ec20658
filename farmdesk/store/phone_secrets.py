"""The secret of a phone's after-connect command. It lies in the environment or the system's keyring, never here."""

import os
import re
import shlex
import uuid

from farmdesk.errors import BadInput
from farmdesk.keys import keep_key, read_key
from farmdesk.store.tables import SavedPhone

PLACEHOLDER = "{{secret}}"

_SHELL_PARTS = re.compile(r"""(')[^']*'|(")(?:\\.|[^"\\])*"|\\.|[^'"\\]+""", re.DOTALL)


def ready_command(phone: SavedPhone) -> str:
    """Its after-connect command, with the secret quoted, whatever quotes the placeholder stands within."""
    if PLACEHOLDER not in phone.on_connect:
        return phone.on_connect
    quoted = shlex.quote(_read(phone))
    if re.search("[\ud800-\udfff]", quoted):
        raise BadInput(f"{phone.id}: its secret is not UTF-8 text; give it again")

    def fill(part: re.Match[str]) -> str:
        quote = part[1] or part[2] or ""
        return part[0].replace(PLACEHOLDER, quote + quoted + quote)

    return _SHELL_PARTS.sub(fill, phone.on_connect)


def keep_secret(secret: str) -> str:
    """Returns the name of its new entry in the keyring."""
    entry = f"phone-{uuid.uuid4().hex}"
    keep_key(entry, secret)
    return entry


def _read(phone: SavedPhone) -> str:
    lacks = f"{phone.id}: its after-connect command lacks the secret"
    if phone.secret_env:
        if secret := os.environ.get(phone.secret_env):
            return secret
        raise BadInput(f"{lacks}, as {phone.secret_env} is not set; set it where FarmDesk is started")
    if phone.secret_entry and (secret := read_key(phone.secret_entry)):
        return secret
    raise BadInput(f"{lacks}, as the keyring has none for it; give the secret, or a variable that holds it")
