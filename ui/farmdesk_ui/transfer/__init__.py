"""How much of a gain on simulators holds on real phones."""
