"""The agent: what it thinks a position is worth, how it searches a shop, and how it plays a run.

The modules that `kernel.CODE` names hold only what `sapsim.compiler.records` allows.
"""
