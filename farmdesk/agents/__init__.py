"""Agents, found by the names that users give them."""
