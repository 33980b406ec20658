"""Talking to a model: its endpoint, the chat client, and the dialects in which models drive a phone."""
