"""Material components, as functions from plain values to nodes."""
