"""Tasks that a model proposes from a run's failures."""
