"""Tools that go through apps by their declarations: to find faults, to picture them, and to make tasks."""
