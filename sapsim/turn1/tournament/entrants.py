"""The teams that enter a tournament, as the shop's search stores them."""

import msgspec

from sapsim.game.team import Team


class Teams(msgspec.Struct):
    """Every found team, in the order of their notation."""

    teams: list[Team]
    ranked: list[bool]
    initial_shops: int
