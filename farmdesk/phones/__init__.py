"""Phones of every kind, behind one protocol."""
