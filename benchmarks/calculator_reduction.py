"""Reduce a disagreement with SAP-Calculator to a small pair that shows its cause."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from calculator_cases import PLAIN, Case, disagreement, other_odds
from calculator_peer import Battle, Peer

from sapsim.errors import SapsimError
from sapsim.game.team import Pet, Team
from sapsim.rules.model import Rules

LUCKY_SAMPLES = 10  # of the peer's, where a battle has several endings
SEARCH_SAMPLES = 60  # likewise, to find an ending behind other odds


def draws(name: str, rules: Rules) -> bool:
    """Whether a pet, a perk or a toy brings a random pet or perk."""
    entries = (
        section[name] for section in (rules.pets, rules.perks, rules.toys) if name in section
    )
    return any(len(rules.drawn(step, 1)) > 1 for entry in entries for step in entry.steps)


def _with_pet(team: Team, index: int, pet: Pet) -> Team:
    return team._replace(pets=(*team.pets[:index], pet, *team.pets[index + 1 :]))


def _plainer_pets(pet: Pet) -> Iterator[Pet]:
    yield Pet(PLAIN, pet.attack, pet.health)
    yield Pet(PLAIN, pet.attack, pet.health, perk=pet.perk)
    for field, blank in Pet._field_defaults.items():
        yield pet._replace(**{field: blank})


def _plainer_teams(team: Team) -> Iterator[Team]:
    yield Team(team.pets)
    for index in reversed(range(len(team.pets) if len(team.pets) > 1 else 0)):
        yield team._replace(pets=team.pets[:index] + team.pets[index + 1 :], gaps=(), back=False)
    for index, pet in enumerate(team.pets):
        for plainer in _plainer_pets(pet):
            yield _with_pet(team, index, plainer)


def _without_draws(team: Team, rules: Rules) -> Iterator[Team]:
    """The team without one of those that draw."""
    if draws(team.toy, rules):
        yield team._replace(toy="", toy_level=1)
    for index, pet in enumerate(team.pets):
        if draws(pet.species, rules):
            yield _with_pet(team, index, Pet(PLAIN, pet.attack, pet.health, pet.xp, pet.perk))
        if draws(pet.perk, rules):
            yield _with_pet(team, index, pet._replace(perk=""))


def _settled_teams(team: Team, rules: Rules, log: str) -> Iterator[Team]:
    """In place of a draw, the team holds from the start a pet or a perk that the log names."""
    pets, perks = (
        [name for name in names if re.search(rf"\b{re.escape(name)}\b", log)]
        for names in (rules.pets, rules.perks)
    )
    for bare, (index, pet) in product(_without_draws(team, rules), enumerate(team.pets)):
        for species, xp in product(pets, {0, pet.xp, max(each.xp for each in team.pets)}):
            if not draws(species, rules):
                yield _with_pet(bare, index, Pet(species, pet.attack, pet.health, xp, pet.perk))
        for perk in perks:
            if not draws(perk, rules):
                yield _with_pet(bare, index, bare.pets[index]._replace(perk=perk))


def _smaller(peer: Peer, case: Case) -> Iterator[Battle]:
    """Each has fewer draws, or else fewer pets, abilities, perks or levels."""
    battle = case.battle
    plainer = [battle._replace(first=team) for team in _plainer_teams(battle.first)]
    plainer += [battle._replace(second=team) for team in _plainer_teams(battle.second)]
    yield from sorted(plainer, key=lambda each: len(each.first.pets + each.second.pets))
    if any(draws(name, battle.rules) for name in case.names):
        log = "-".join(peer.fight(battle, 1, log=True, seed=case.seed).log)
        log = re.sub(r"\W+", "-", log.lower().replace("'", ""))
        for field in "first", "second":
            for team in _settled_teams(getattr(battle, field), battle.rules, log):
                yield battle._replace(**{field: team})


def _differs(peer: Peer, battle: Battle, last: Case, samples: int) -> Case | None:
    with suppress(SapsimError):  # such as for a pet that needs the mark which was taken away
        if last.in_odds:
            return other_odds(peer, battle)
        lucky = max(samples, LUCKY_SAMPLES, last.seed) if len(last.ours) > 1 else samples
        return disagreement(peer, battle, lucky)
    return None


def _with_ending(peer: Peer, case: Case) -> Case:
    """An ending that sapsim lacks is quicker to reduce than other odds, and tells more."""
    return (case.in_odds and disagreement(peer, case.battle, SEARCH_SAMPLES)) or case


def reduced(peer: Peer, case: Case, samples: int) -> Case:
    """Make the pair smaller, one change at a time, while the two still disagree."""
    tried, case = {case.battle[:2]}, _with_ending(peer, case)
    while True:
        for battle in _smaller(peer, case):
            if battle[:2] not in tried:
                tried.add(battle[:2])
                if found := _differs(peer, battle, case, samples):
                    case = _with_ending(peer, found)
                    break
        else:
            return case
