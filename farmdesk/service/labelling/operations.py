"""The labelling bench."""

from farmdesk.service.base import Operations


class LabellingOperations(Operations):
    pass
