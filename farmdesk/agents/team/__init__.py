"""`team:NAME`: several roles, each with its own model, that plan, act, reflect and take notes."""
