"""A small policy that reads the element list, and learns on a laptop's CPU in minutes."""
