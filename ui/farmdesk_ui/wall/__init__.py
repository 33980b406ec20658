"""The wall: every phone, live."""
