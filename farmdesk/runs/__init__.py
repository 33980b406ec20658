"""A run is a process and a folder."""
