"""Mirrored phones: what is watched, and its decoding."""
