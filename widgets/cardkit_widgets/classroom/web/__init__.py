"""The class's server: its addresses, and who may use them."""
