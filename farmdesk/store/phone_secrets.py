"""The secret of a phone's after-connect command. It lies in the environment or the system's keyring, never here."""

import os
import re
import shlex
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.store.tables import SavedPhone

PLACEHOLDER = "{{secret}}"
KEYRING_SERVICE = "farmdesk"

_SHELL_PARTS = re.compile(r"""(')[^']*'|(")(?:\\.|[^"\\])*"|\\.|[^'"\\]+""", re.DOTALL)


def ready_command(phone: SavedPhone) -> str:
    """Its after-connect command, with the secret quoted, whatever quotes the placeholder stands within."""
    if PLACEHOLDER not in phone.on_connect:
        return phone.on_connect
    quoted = shlex.quote(_read(phone))

    def fill(part: re.Match[str]) -> str:
        quote = part[1] or part[2] or ""
        return part[0].replace(PLACEHOLDER, quote + quoted + quote)

    return _SHELL_PARTS.sub(fill, phone.on_connect)


def keep_secret(secret: str) -> str:
    """Returns the name of its new entry in the keyring."""
    import keyring

    entry = f"phone-{uuid.uuid4().hex}"
    with _keyring_explained():
        keyring.set_password(KEYRING_SERVICE, entry, secret)
    return entry


def forget_secret(entry: str) -> None:
    import keyring

    # A locked or absent keyring must not keep a phone from being edited or removed.
    with suppress(FarmDeskError), _keyring_explained():
        keyring.delete_password(KEYRING_SERVICE, entry)


def _read(phone: SavedPhone) -> str:
    lacks = f"{phone.id}: its after-connect command lacks the secret"
    if phone.secret_env:
        if secret := os.environ.get(phone.secret_env):
            return secret
        raise BadInput(f"{lacks}, as {phone.secret_env} is not set; set it where FarmDesk is started")
    if phone.secret_entry:
        import keyring

        with _keyring_explained():
            if secret := keyring.get_password(KEYRING_SERVICE, phone.secret_entry):
                return secret
    raise BadInput(f"{lacks}, as the keyring has none for it; give the secret, or a variable that holds it")


@contextmanager
def _keyring_explained() -> Iterator[None]:
    from keyring.errors import KeyringError

    try:
        yield
    except KeyringError as error:
        raise FarmDeskError(
            f"The system's keyring cannot be used ({type(error).__name__}); "
            "unlock it, or name an environment variable that holds the secret"
        ) from None
