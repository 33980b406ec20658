"""Where a user's data lies."""

import os
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path


@dataclass(frozen=True, slots=True)
class Workspace:
    root: Path

    @classmethod
    def locate(cls, given: Path | None = None) -> "Workspace":
        """`--workspace`, else `FARMDESK_WORKSPACE`, else the platform's data folder. Creates nothing."""
        root = given or os.environ.get("FARMDESK_WORKSPACE") or user_data_path("farmdesk", appauthor=False)
        return cls(Path(root).expanduser().absolute())

    @property
    def database(self) -> Path:
        return self.root / "workspace.db"

    @property
    def runs(self) -> Path:
        return self.root / "runs"

    @property
    def leases(self) -> Path:
        return self.root / "leases"
