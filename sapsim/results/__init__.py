"""Open a results tree, and ask questions of it."""
