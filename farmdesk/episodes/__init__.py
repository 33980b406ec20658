"""The one `Episode`, and what surrounds it: setup, teardown, scoring and the agent's seat."""
