"""Whole runs in compiled code, with their opponents, for the environment and the agent."""
