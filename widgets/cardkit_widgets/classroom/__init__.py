"""A class on one server. `desk` and `dashboard` put its pages in a kernel."""
