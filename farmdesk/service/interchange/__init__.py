"""Labels and episodes, in and out of files."""
