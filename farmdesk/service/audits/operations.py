"""Trying a judge on a label set, or against the state checks of simulators."""

from farmdesk.service.base import Operations


class AuditsOperations(Operations):
    pass
