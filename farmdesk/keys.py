"""Secrets. They lie in the environment or the system's keyring, never in a workspace."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from farmdesk.errors import BadInput, FarmDeskError

KEYRING_SERVICE = "farmdesk"


def read_key(entry: str) -> str | None:
    import keyring

    with _keyring_explained():
        return keyring.get_password(KEYRING_SERVICE, entry)


def keep_key(entry: str, secret: str) -> None:
    import keyring

    with _keyring_explained():
        keyring.set_password(KEYRING_SERVICE, entry, secret)


def forget_key(entry: str) -> None:
    import keyring

    # A locked or absent keyring must not keep its owner from being edited or removed.
    with suppress(FarmDeskError), _keyring_explained():
        keyring.delete_password(KEYRING_SERVICE, entry)


def task_secret(name: str) -> str:
    """Its variable has a prefix, so that somebody else's task file cannot name just any of the user's variables."""
    variable = f"FARMDESK_SECRET_{name.upper()}"
    with suppress(FarmDeskError):
        if secret := os.environ.get(variable) or read_key(f"task-{name.upper()}"):
            return secret
    raise BadInput(f"The secret {name} has no value; set it on the Tasks page, or in the variable {variable}")


def keep_task_secret(name: str, secret: str) -> None:
    if not secret or "\0" in secret:
        raise BadInput(f"The value of the secret {name} is empty, or holds a NUL; type it again")
    keep_key(f"task-{name.upper()}", secret)


@contextmanager
def _keyring_explained() -> Iterator[None]:
    from keyring.errors import KeyringError

    try:
        yield
    except KeyringError as error:
        raise FarmDeskError(
            f"The system's keyring cannot be used ({type(error).__name__}); "
            "unlock it, or put the secret in an environment variable"
        ) from None
