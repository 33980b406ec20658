"""How much of a gain on simulators holds on real phones."""

from farmdesk.service.base import Operations


class TransferOperations(Operations):
    pass
