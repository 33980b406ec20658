"""What the operating system draws and handles itself."""
