"""Teams: their definitions, and comparing one with its model."""
