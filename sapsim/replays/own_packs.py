"""Whether the search of turn 1 finds a team of a weekly or custom pack.

There are about as many such packs as games, so a team is sought in a shop that sells only a part
of its pack. That is quick, and the whole pack can field any team that a part of it can.
"""

from functools import lru_cache

from sapsim.errors import SapsimError
from sapsim.formats.notation import read_battle_team
from sapsim.game.team import Team
from sapsim.replays.packs import all_pets
from sapsim.rules.patches import DEFAULT_PACK, first_turn_rules, load_rules
from sapsim.turn1.shop.fielding import Fielder
from sapsim.turn1.shop.search import Search


@lru_cache(maxsize=8)
def _searched(patch: str, sold: frozenset[str]) -> tuple[Fielder, set[Team]]:
    base = first_turn_rules(patch, DEFAULT_PACK)
    usual = {*base.shop_pets, *base.shop_foods}
    changes = {"add": sorted(sold - usual), "remove": sorted(usual - sold)}
    rules = load_rules(patch, DEFAULT_PACK, changes=changes)
    return Fielder(rules), set(Search(rules).found().teams)


def _is_sold(team: Team, patch: str, sold: set[str]) -> bool | None:
    try:
        fielder, found = _searched(patch, frozenset(sold))
    except SapsimError:
        return None
    known = all(pet.species in fielder.rules.pets for pet in team.pets)
    return known and fielder.essence(team._replace(back=False, gaps=())) in found


def is_found(text: str, patch: str, deck: list[str], foods: set[str]) -> bool | None:
    """None if the team may need a pet or food that the search refuses.

    `foods` are those of the pack that were bought. The shop first sells only the team's own pets,
    then one more, which may have been sold again, and at last all of the pack's.
    """
    rules = all_pets(patch)
    team, pets = read_battle_team(text, rules), {n for n in deck if rules.pets[n].tier == 1}
    held = foods | ({pet.species for pet in team.pets} & {*deck})
    if team.pets and (found := _is_sold(team, patch, held)) is not False:
        return found
    if any(_is_sold(team, patch, held | {name}) for name in sorted(pets - held)):
        return True
    return _is_sold(team, patch, held | pets)
