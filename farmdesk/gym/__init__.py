"""FarmDesk's phones and tasks as a Gymnasium environment."""

from farmdesk.gym.env import PhoneEnv
from farmdesk.gym.unscored import Unscored

__all__ = ["PhoneEnv", "Unscored"]
