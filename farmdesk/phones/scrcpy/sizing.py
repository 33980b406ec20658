"""Which video size to ask for, and which to try when the phone's encoder does not keep to it."""

from dataclasses import dataclass, replace

from farmdesk.phones.scrcpy.video import Size

_LONGER_SIDES = (1920, 1280, 1024, 800, 640, 480, 320, 240, 160)
_COARSEST_ALIGNMENT = 64
_SERVERS_COARSEST = 16


@dataclass(frozen=True, slots=True)
class Sizing:
    limit: int
    """For the longer side; 0 for none."""
    alignment: int = 8

    def smaller(self, rejected_side: int) -> "Sizing | None":
        limit = next((side for side in _LONGER_SIDES if side < self._at_most(rejected_side)), None)
        return replace(self, limit=limit) if limit else None

    def coarser(self) -> "Sizing | None":
        return replace(self, alignment=2 * self.alignment) if self.alignment < _COARSEST_ALIGNMENT else None

    def options(self, screen: Size, major: int) -> dict[str, object]:
        options: dict[str, object] = {"max_size": self._max_size(screen, major)}
        if major >= 4:
            return options | {"min_size_alignment": min(self.alignment, _SERVERS_COARSEST)}
        # Version 3 would shrink the video after announcing its size, and then drop every touch.
        return options | {"downsize_on_error": False}

    def _at_most(self, side: int) -> int:
        return min(self.limit or side, side)

    def _max_size(self, screen: Size, major: int) -> int:
        """The largest for which the server's own rounding leaves both sides aligned."""
        if self.alignment <= (_SERVERS_COARSEST if major >= 4 else 8):
            return self.limit
        for longer in range(self._at_most(max(screen)) // self.alignment * self.alignment, 0, -self.alignment):
            exact = longer * min(screen) // max(screen)
            shorter = exact // _SERVERS_COARSEST * _SERVERS_COARSEST if major >= 4 else (exact + 4) // 8 * 8
            if shorter and shorter % self.alignment == 0:
                return longer
        return self.limit
