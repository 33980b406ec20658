"""Saved judges, and judging stored episodes."""

from farmdesk.service.base import Operations


class JudgesOperations(Operations):
    pass
