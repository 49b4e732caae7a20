"""The report of `netequity audit`: its sentences, and the command that writes it."""
