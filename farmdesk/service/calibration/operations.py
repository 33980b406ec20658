"""How far a judge can be trusted."""

from farmdesk.service.base import Operations


class CalibrationOperations(Operations):
    pass
