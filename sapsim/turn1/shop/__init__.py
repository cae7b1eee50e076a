"""The search over turn 1's shop.

A position is a `Hand` (the team and the gold) and a `Shelf` (what is on offer). There are only
thousands of each, but millions of pairs, so an action is split into what it does to the hand
(`game.shop.actions`) and to the shelf (`game.shop.shelf`), and is applied to whole sets of shelves.
"""
