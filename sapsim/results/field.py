"""A tree's ranked teams as data, each known by what it is rather than by its text."""

from functools import cached_property

import polars as pl

from sapsim import store
from sapsim.errors import SapsimError
from sapsim.formats.notation import team_reader
from sapsim.game.team import Team
from sapsim.results.stored import Results
from sapsim.rules.model import Rules


def identity(team: Team, rules: Rules) -> str:
    """The notation with bonuses for stats (`ant +0/+1 honey`), which holds across patches."""
    text = str(team)
    for pet in team.pets:
        base = rules.pets[pet.species]
        bonus = f"{pet.attack - base.attack:+}/{pet.health - base.health:+}"
        text = text.replace(f"{pet.species} {pet.attack}/{pet.health}", f"{pet.species} {bonus}", 1)
    return text


class Field:
    def __init__(self, results: Results) -> None:
        self.results = results
        self.rules = rules = results.rules
        self.name = rules.name
        self.read = team_reader(rules)

    @cached_property
    def teams(self) -> list[Team]:
        """Best first."""
        texts = self.results.teams
        try:
            return [self.read(text) for text in texts]
        except SapsimError:
            path = self.results.tree.leaderboard
            raise store.damaged(path, "does not match the rules beside it") from None

    @cached_property
    def table(self) -> pl.DataFrame:
        """The leaderboard, with each team's `identity` and `size`."""
        return self.results.leaderboard.with_columns(
            identity=pl.Series([identity(team, self.rules) for team in self.teams]),
            size=pl.Series([len(team.pets) for team in self.teams]),
        )

    def pets(self, table: pl.DataFrame) -> pl.DataFrame:
        """`table` with a row for each pet of each `team`: its `pet`, `perk` and `place` from 1."""
        rows = [
            (text, pet.species, pet.perk, place)
            for text in table["team"]
            for place, pet in enumerate(self.read(text).pets, start=1)
        ]
        schema = {"team": pl.String, "pet": pl.String, "perk": pl.String, "place": pl.Int64}
        pets = pl.DataFrame(rows, schema, orient="row")
        return pets.join(table, on="team", maintain_order="left")
