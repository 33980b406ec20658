"""Writing and trying tasks."""
