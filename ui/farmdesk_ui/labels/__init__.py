"""Labelling episodes, blind to the automatic verdict."""
