"""Named model endpoints."""

from farmdesk.service.base import Operations


class ModelsOperations(Operations):
    pass
