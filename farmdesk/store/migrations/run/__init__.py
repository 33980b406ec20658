"""Revisions of a run's database."""
