"""Trying a judge on a label set, or against the state checks of simulators."""
