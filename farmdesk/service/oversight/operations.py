"""An operator's say over agents: instructions, approvals, answers and the guard's rules."""

from farmdesk.service.base import Operations


class OversightOperations(Operations):
    pass
