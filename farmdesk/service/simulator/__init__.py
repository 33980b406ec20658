"""Tools for simulators: their state, snapshots, forks and branches, and their apps."""
