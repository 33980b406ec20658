"""What labels say of a judge, and of a run that it scored. Pure functions of arrays."""
