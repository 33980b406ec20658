"""Training runs and their curves."""
