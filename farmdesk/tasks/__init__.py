"""Tasks as data: their model, their files, and the instances drawn from them."""
