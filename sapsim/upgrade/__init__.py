"""Results of format 1, as those of format 2. No other package knows of the older format.

The upgrade only reads, and holds what it works out in memory. So it works on a read-only tree, and
stopping it loses nothing. The workflow stores format 2 when it next publishes in that folder.
"""
