"""The benchmark report of an evaluation."""
