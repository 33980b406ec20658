"""A MobileGym that the user runs, as a phone. Playwright is imported only when a browser is started."""

from farmdesk.phones.mobilegym.address import checked_url, is_url, reach
from farmdesk.phones.mobilegym.browser import Browsers
from farmdesk.phones.mobilegym.phone import KIND, MobileGymPhone
from farmdesk.phones.mobilegym.state import ROOT

__all__ = ["KIND", "ROOT", "Browsers", "MobileGymPhone", "checked_url", "is_url", "reach"]
