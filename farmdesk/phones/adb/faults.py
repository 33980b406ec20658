"""The faults of a phone that waiting does not cure: each needs something of its operator."""

from farmdesk.errors import PhoneFault


class Unauthorized(PhoneFault):
    def __init__(self, serial: str) -> None:
        super().__init__(
            f"{serial}: this computer is unauthorized; "
            'unlock the phone, and accept "Allow debugging" with "Always allow"'
        )


class InputDenied(PhoneFault):
    def __init__(self, serial: str) -> None:
        super().__init__(
            f"{serial} denies input from adb, so it can only be watched; "
            'turn on "USB debugging (Security settings)" in its developer options, and reboot it'
        )


class Replaced(PhoneFault):
    def __init__(self, serial: str, known: str, found: str) -> None:
        super().__init__(
            f"{serial} now leads to another phone ({found}, not {known}); trust the new phone, or correct the address"
        )


class Duplicate(PhoneFault):
    def __init__(self, serial: str, original: str) -> None:
        super().__init__(f"{serial} is the same phone as {original}; use that one, or remove or disconnect it")
