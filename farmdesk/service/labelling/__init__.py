"""The labelling bench."""
