"""Sampling through vLLM: installing it, supervising it, and giving it adapters."""
