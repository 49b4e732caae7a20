"""How a message spreads over a network."""
