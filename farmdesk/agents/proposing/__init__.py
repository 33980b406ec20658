"""New tasks that a model proposes from an agent's failures, and what one must pass to be trained on."""
