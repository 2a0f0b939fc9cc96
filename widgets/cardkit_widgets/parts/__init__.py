"""The pieces of a table. Each draws from a `LiveGame`, alone on a page or beside the others."""
