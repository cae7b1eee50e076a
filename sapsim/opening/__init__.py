"""Turn 1, exactly: the search for its teams, build chances, advice and the equilibrium."""
