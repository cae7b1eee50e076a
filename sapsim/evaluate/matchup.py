"""Two teams, and the table of just those rules that their battle needs."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from sapsim.errors import SapsimError
from sapsim.game.boards import battle_name
from sapsim.game.encoding import Codebook, codebook_for
from sapsim.game.refusals import check_turn, refuse_battles, refuse_turn
from sapsim.game.team import Team, entries_of
from sapsim.rules.crossing import with_crossings
from sapsim.rules.model import Rules
from sapsim.rules.patches import ANY_PACK, first_turn_rules
from sapsim.rules.reach import cut_down


class Matchup(NamedTuple):
    book: Codebook
    first: Team
    second: Team

    @property
    def name(self) -> str:
        return battle_name(self.first, self.second)


def has_unusual_perk(team: Team) -> bool:
    return any(name in ("strength", "spare") for pet in team.pets for name, _ in pet.counts)


def with_strengths(rules: Rules, teams: list[Team]) -> Rules:
    """A board keeps a perk's strength and spare uses only if its rules say that they are needed."""
    return replace(rules, strengths=True) if any(map(has_unusual_perk, teams)) else rules


def _first_turn(teams: list[Team], rules: Rules) -> Rules | None:
    """The simpler rules of turn 1, if these teams hold only what that turn's shop can give."""
    offered = [
        pet.species in rules.shop_pets
        or (pet.species in rules.rewards and pet.level == len(team.pets) == 1)
        for team in teams
        for pet in team.pets
    ]
    if not (rules.shipped and rules.pack != ANY_PACK and all(offered)):
        return None
    simpler = first_turn_rules(rules.patch, rules.pack)
    known = (name in getattr(simpler, section) for section, name in entries_of(teams) if name)
    return simpler if all(known) else None


def book_for(
    firsts: list[Team], seconds: list[Team], rules: Rules, second_rules: Rules, turn: int = 1
) -> Codebook:
    """For any first against any second. Teams with an ability that is not modelled are refused.

    Where the rules of turn 1 cover the teams they are used, since the shortcuts work under them.
    """
    check_turn(turn)
    ours = _first_turn(firsts, rules) if turn == 1 else None
    if ours and (theirs := _first_turn(seconds, second_rules)):
        with suppress(SapsimError):
            return _book(firsts, seconds, ours, theirs, turn)
    return _book(firsts, seconds, rules, second_rules, turn)


def _book(
    firsts: list[Team], seconds: list[Team], rules: Rules, second_rules: Rules, turn: int
) -> Codebook:
    whole = rules, second_rules
    if rules == second_rules:
        rules = second_rules = cut_down(rules, entries_of(firsts + seconds), turn)
    else:
        rules = cut_down(rules, entries_of(firsts), turn)
        second_rules = cut_down(second_rules, entries_of(seconds), turn)
    refuse_turn(turn, firsts, rules)
    refuse_turn(turn, seconds, second_rules)
    refuse_battles(firsts, seconds, rules, second_rules)
    cuts = [with_strengths(each, firsts + seconds) for each in (rules, second_rules)]
    return codebook_for(*with_crossings(cuts, whole))


def matchup_of(
    first: Team, second: Team, rules: Rules, second_rules: Rules | None = None, turn: int = 1
) -> Matchup:
    """`second_rules` is the second team's pack, if it is another one."""
    return Matchup(book_for([first], [second], rules, second_rules or rules, turn), first, second)
