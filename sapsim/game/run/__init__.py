"""A whole run: its state, the actions and the course of the turns.

Like the battle, the modules that `CORE` names run both interpreted and compiled.
"""

CORE = ("shop.moves", "run.squad", "run.actions", "run.aftermath", "run.course")
