"""A trained model, as files."""

from farmdesk.service.base import Operations


class ExportsOperations(Operations):
    pass
