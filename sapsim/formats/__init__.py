"""Text in both directions: teams, positions, actions, abilities, tables and calculator links."""
