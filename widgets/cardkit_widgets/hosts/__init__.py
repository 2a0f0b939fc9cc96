"""What runs a `Page`."""
