"""Best play in the shop, and the equilibrium of two players who both play it."""
