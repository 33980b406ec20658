"""Saved judges, and judging stored episodes."""
