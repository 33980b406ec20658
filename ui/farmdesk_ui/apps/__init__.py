"""The apps page: each simulated app as a map, and tasks made from it."""
