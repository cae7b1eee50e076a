"""Rebuild each recorded turn from its start and its actions, and judge the rules by its end."""
