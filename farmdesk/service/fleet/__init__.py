"""The phones of a workspace: which there are, how they fare, their video, and driving them."""
