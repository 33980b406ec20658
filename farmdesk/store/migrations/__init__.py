"""Alembic's scripts: one folder a kind of database, and a file a revision, named `REVISION_what.py`."""
