"""What the service gives each group of operations."""

from farmdesk.service.jobs import Jobs
from farmdesk.store.database import Database
from farmdesk.store.label_sets import LabelSets
from farmdesk.workspace import Workspace


class Operations:
    workspace: Workspace
    _database: Database
    _jobs: Jobs
    _label_sets: LabelSets
