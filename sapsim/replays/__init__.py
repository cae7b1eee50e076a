"""Real games: read the game's replays, check the rules against them, and tell what players do."""
