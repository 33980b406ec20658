"""Labels and episodes, in and out of files."""

from farmdesk.service.base import Operations


class InterchangeOperations(Operations):
    pass
