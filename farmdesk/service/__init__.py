"""The workspace as an API: its operations, the server that shares them, and their client."""
