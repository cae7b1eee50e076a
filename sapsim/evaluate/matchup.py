"""Two teams, and the table of just those rules that their battle needs."""

from typing import NamedTuple

from sapsim.game.boards import battle_name
from sapsim.game.encoding import Codebook, codebook_for
from sapsim.game.refusals import refuse_battles, refuse_turn
from sapsim.game.team import Team
from sapsim.rules.model import Rules
from sapsim.rules.reach import cut_down


class Matchup(NamedTuple):
    book: Codebook
    first: Team
    second: Team

    @property
    def name(self) -> str:
        return battle_name(self.first, self.second)


def _entries(teams: list[Team]) -> list[tuple[str, str]]:
    pets = [pet for team in teams for pet in team.pets]
    held = [entry for pet in pets for entry in (("pets", pet.form), ("perks", pet.perk))]
    return [*held, *(("toys", team.toy) for team in teams)]


def book_for(
    firsts: list[Team], seconds: list[Team], rules: Rules, second_rules: Rules, turn: int = 1
) -> Codebook:
    """For any first against any second. Teams with an ability that is not modelled are refused."""
    if rules == second_rules:
        rules = second_rules = cut_down(rules, _entries(firsts + seconds))
    else:
        rules = cut_down(rules, _entries(firsts))
        second_rules = cut_down(second_rules, _entries(seconds))
    refuse_turn(turn, firsts, rules)
    refuse_turn(turn, seconds, second_rules)
    refuse_battles(firsts, seconds, rules, second_rules)
    return codebook_for(rules, second_rules)


def matchup_of(
    first: Team, second: Team, rules: Rules, second_rules: Rules | None = None, turn: int = 1
) -> Matchup:
    """`second_rules` is the second team's pack, if it is another one."""
    return Matchup(book_for([first], [second], rules, second_rules or rules, turn), first, second)
