"""The desk: FarmDesk's window."""
