"""Dialogs that put episodes before a judge."""
