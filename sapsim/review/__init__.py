"""Review a played game: its battles, its teams, and what each move cost."""
