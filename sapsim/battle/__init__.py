"""The fight, the sum over all its outcomes, and the tournament. docs/architecture.md has a map."""
