"""Classes on one server, whose pages all run in its process."""
