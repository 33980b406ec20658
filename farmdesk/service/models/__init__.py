"""Named model endpoints."""
