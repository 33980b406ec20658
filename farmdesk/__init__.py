"""FarmDesk's core: simulators, phones, tasks, episodes, runs and the service."""

from farmdesk.registration import register_with_gymnasium

register_with_gymnasium()
