"""Episodes that are staged to try a judge: successes, near misses and false claims, whose truth is known."""
