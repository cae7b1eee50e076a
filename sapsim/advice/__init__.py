"""What to do in a shop: one interface, with an exact adviser and one for whole runs."""
