"""FarmDesk's core: simulators, phones, tasks, episodes, runs and the service."""
