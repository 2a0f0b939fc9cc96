"""What a class keeps, and the files that it comes from."""
