"""Growing networks: the rules, the loops that follow them, and the master equation."""
