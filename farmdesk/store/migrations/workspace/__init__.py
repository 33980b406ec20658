"""Revisions of the workspace's database."""
