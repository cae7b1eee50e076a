"""The article's experiment: turn 1's teams, their tournament, strategy and balance."""
