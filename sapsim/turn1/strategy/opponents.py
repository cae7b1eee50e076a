"""The opponent that advice is given against, as each found team's chance to win and to lose."""

from functools import partial
from pathlib import Path

import numpy as np

from sapsim.errors import SapsimError
from sapsim.formats.field import read_field
from sapsim.formats.notation import read_team
from sapsim.formats.tables import names_a_file
from sapsim.game.refusals import refuse_unmodelled
from sapsim.game.team import Team
from sapsim.rules.model import Rules
from sapsim.store import Tree
from sapsim.turn1.strategy.graph import Floats
from sapsim.turn1.strategy.records import read_guide

STORED = ("equilibrium", "uniform")  # the opponents against which a tree holds the chances


def _read_opponent(rules: Rules, text: str) -> Team:
    refuse_unmodelled(team := read_team(text, rules), rules)
    return team


def chances_against(
    against: str | Path, teams: list[Team], tree: Tree, rules: Rules
) -> tuple[Floats, Floats]:
    """`against` is `equilibrium`, `uniform`, a file, or a team."""
    text = str(against).strip()
    if not text:
        raise SapsimError("the opponent is blank. Give equilibrium, uniform, a file or a team.")
    if text.lower() in STORED:
        guide = read_guide(tree)
        stored = guide.against_field if text.lower() == "uniform" else guide.against_best_play
        if stored.keys() != set(map(str, teams)):
            raise SapsimError(f"{tree.guide} does not fit {tree.graph}: run the workflow again")
        win, _, loss = np.array([stored[str(team)] for team in teams]).T.copy()
        return win, loss

    from sapsim.evaluate.mixes import against_mix

    if isinstance(against, Path) or names_a_file(text):
        field = read_field(Path(text)).of_turn(1).met_under(rules)
        return against_mix(teams, rules, field.weights(partial(_read_opponent, rules)), rules)
    try:
        opponent = read_team(text, rules)
    except SapsimError as error:
        raise SapsimError(
            f"the opponent is equilibrium, uniform, a file or a team. As a team: {error}"
        ) from None
    return against_mix(teams, rules, {opponent: 1.0}, rules)
