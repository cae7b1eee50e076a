"""The agent: a value for positions, a search of the shop, and the playing of runs.

The modules that `kernel.CODE` names hold only what `sapsim.compiler.records` allows.
"""
