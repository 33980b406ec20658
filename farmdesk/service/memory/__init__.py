"""Memories of tips and shortcuts."""
