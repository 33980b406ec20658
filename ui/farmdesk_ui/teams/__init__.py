"""Teams, a tab of the models page."""
