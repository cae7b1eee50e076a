"""The fight (`fight`), the sum over all its outcomes (`moves`, `walk`), and the tournament."""
