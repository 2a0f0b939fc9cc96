"""What the playouts say about a decision."""
