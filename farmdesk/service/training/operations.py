"""What a training run is like before launch, and what comes of it."""

from farmdesk.service.base import Operations


class TrainingOperations(Operations):
    pass
