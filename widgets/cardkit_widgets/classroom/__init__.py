"""A class on one server. docs/classroom.md says how the parts fit."""
