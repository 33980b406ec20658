"""What a run's process holds: its phones, and its turn in a queue."""

from collections.abc import Iterable
from contextlib import ExitStack
from typing import Self

from farmdesk.phones.leases import Lease, phone_lease
from farmdesk.runs.folder import RunFolder
from farmdesk.runs.manifest import PlannedPhone


class Leases:
    def __init__(self, folder: RunFolder) -> None:
        self._folder = folder
        self._phones: dict[str, Lease] = {}
        self._turn = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release(list(self._phones))
        self._turn.close()

    def take(self, phones: Iterable[PlannedPhone], queue: str = "") -> None:
        """All or none. Raises `Held`."""
        workspace, holder = self._folder.workspace, self._folder.holder_name
        turn = [Lease(workspace.leases / f"queue-{queue}.turn", "Its turn")] if queue else []
        wanted = {phone.id: phone_lease(workspace, phone.id) for phone in phones if not phone.owned}
        with ExitStack() as taken:
            for lease in (*turn, *wanted.values()):
                taken.enter_context(lease.take(holder))
            taken.pop_all()
        self._phones |= wanted
        for lease in turn:
            self._turn.push(lease)

    def release(self, phone_ids: Iterable[str]) -> None:
        for phone_id in phone_ids:
            if lease := self._phones.pop(phone_id, None):
                lease.release()
