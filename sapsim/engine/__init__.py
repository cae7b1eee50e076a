"""Abilities: a trigger, a target and an effect, for the battle and the shop alike.

The engine knows kinds of effect, never a species or a patch. It is written once, as plain functions
over integer arrays, and runs both interpreted and compiled (`sapsim.battle.kernel`). So those
functions hold nothing but integer arithmetic, indexing and calls to one another. In them, `b` is
the board that `layout` describes, and `t` is the rule table that `columns` describes.
"""
