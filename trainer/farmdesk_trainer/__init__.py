"""The asynchronous RL trainer."""
