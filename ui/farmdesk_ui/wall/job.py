"""A dialog's work on several phones, which its Cancel ends."""

import uuid

from farmdesk_ui.desk import Desk


class Job:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._name = ""
        self.cancelled = False

    def begin(self) -> str:
        """Each attempt has a name of its own, as a cancelled one stays cancelled."""
        self._name, self.cancelled = uuid.uuid4().hex, False
        return self._name

    def cancel(self) -> None:
        self.cancelled = True
        self._desk.spawn(self._desk.api.cancel_job(self._name))
