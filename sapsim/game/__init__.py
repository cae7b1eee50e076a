"""The rules of the game, and nothing else: dice, state, the battle and the shop."""
