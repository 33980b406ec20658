"""What the learner can train."""
