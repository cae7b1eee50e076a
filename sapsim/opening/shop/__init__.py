"""The shop: its actions, each written once, and the search over them.

A position is a `Hand` (the team and the gold) and a `Shelf` (what is on offer). There are only
thousands of each, but millions of pairs, so an action is split into what it does to the hand
(`actions`) and what it does to the shelf (`shelf`), and is applied to whole sets of shelves.
"""
