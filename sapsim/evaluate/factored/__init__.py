"""The factored evaluator: the same sum as plain enumeration, with the two sides fought apart.

docs/method.md explains it. A rule set qualifies only if `declarations` knows every word in it.
"""
