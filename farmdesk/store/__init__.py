"""What is kept on disk: the workspace's database, each run's database, and frames."""
