"""Importing into label sets, and exporting them."""
