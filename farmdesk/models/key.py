"""A server's key: finding it, and keeping it out of whatever the server says."""

import os
import re
from dataclasses import dataclass, field

from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.keys import read_key
from farmdesk.models.endpoint import Server

MASK = "[key]"
SHORTEST_TELLING = 8
"""A shorter key, such as `x`, is also part of honest replies."""


@dataclass(frozen=True, slots=True)
class Key:
    secret: str = field(default="", repr=False)

    @classmethod
    def checked(cls, secret: str, thing: str) -> "Key":
        if not re.fullmatch(r"[!-~]+", secret.strip()):
            raise BadInput(f"{thing}: its key holds a space or a character that no key has; copy it again")
        return cls(secret.strip())

    @classmethod
    def of(cls, server: Server, thing: str) -> "Key":
        if server.key_env:
            secret = os.environ.get(server.key_env, "").strip()
            lack = f"{server.key_env} is not set; set it where FarmDesk is started"
        elif server.key_entry:
            try:
                secret = read_key(server.key_entry) or ""
            except FarmDeskError as error:
                raise BadInput(f"{thing} lacks its key. {error}") from None
            lack = "the keyring has none for it; give the key again on the Models page"
        else:
            return cls()
        if not secret:
            raise BadInput(f"{thing} lacks its key, as {lack}")
        return cls.checked(secret, thing)

    def out_of_reply(self, text: str) -> str:
        if len(self.secret) >= SHORTEST_TELLING:
            return self.out_of_error(text)
        return text.replace(f"Bearer {self.secret}", f"Bearer {MASK}") if self.secret else text

    def out_of_error(self, text: str) -> str:
        if not self.secret:
            return text
        # As it is, or as JSON or a URL would escape any of its characters.
        spelt = "".join(
            each if each.isalnum() else rf"(?:\\*{re.escape(each)}|(?i:%{ord(each):x}|\\+u00{ord(each):x}))"
            for each in self.secret
        )
        return re.sub(spelt if len(self.secret) >= SHORTEST_TELLING else rf"(?<!\w){spelt}(?!\w)", MASK, text)
