"""What a training run is like before launch, and what comes of it."""
