"""This part of the API, with its values and its client."""

from typing import Protocol

from farmdesk.service.remote import Caller


class ExportsApi(Protocol):
    pass


class ExportsClient(Caller):
    pass
