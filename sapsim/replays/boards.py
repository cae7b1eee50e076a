"""A board of the game's, as a team of ours. What the notation cannot say is refused."""

from typing import NamedTuple

from sapsim.errors import SapsimError
from sapsim.formats.notation import read_battle_team
from sapsim.game.team import PET_COUNTS, Pet, Team, wear
from sapsim.replays import schema
from sapsim.rules.ids import ids, name_of
from sapsim.rules.listed_packs import OWN_LISTS
from sapsim.rules.model import MAX_COUNT, MAX_PETS, MAX_STAT, Rules, at_level


class Side(NamedTuple):
    team: Team
    pack: str
    deck: tuple[str, ...]  # the pets of a weekly or custom pack, sorted
    deck_foods: tuple[str, ...]  # and its foods
    foods: tuple[str, ...]  # bought this turn
    stand_in: bool  # whether it is a copy of a team that fights elsewhere
    lives: int  # before the battle


def known(section: str, number: int, rules: Rules) -> str:
    name = name_of(section, number)
    if name not in getattr(rules, section):
        raise SapsimError(f"patch {rules.patch} has no {section[:-1]} {name}")
    return name


def _copied(item: schema.Item, board: schema.Board, rules: Rules) -> tuple[str, ...]:
    """The species whose abilities a pet holds. One species can give several abilities."""
    pets = ids().pets
    owners = ids().abilities | {
        ability.number: pets[friend.number]
        for friend in board.pets.items
        if friend and friend.number in pets
        for ability in friend.abilities or ()
        if ability.native
    }
    models: dict[tuple[int | None, str], None] = {}
    for ability in item.abilities or ():
        if not ability.native:
            if owners.get(ability.number) not in rules.pets:
                raise SapsimError(f"the copied ability number {ability.number} is unknown")
            models[ability.group, owners[ability.number]] = None
    return tuple(name for _, name in models)


def _counts(item: schema.Item, every: int, usual: int) -> dict[str, int]:
    """Those of `PET_COUNTS` that are recorded, and `used`.

    Its ability fires on `every` event, and its perk has the `usual` uses, or 0 if we know none.
    """
    counts = {"hurts": item.hurts or 0, "eaten": item.eaten or 0}
    counts["used"] = max((each.used or 0 for each in item.abilities or ()), default=0)
    counts["counted"] = max((each.counted or 0 for each in item.abilities or ()), default=0) % every
    spent = (usual or item.perk_uses or 0) - (item.perk_uses_left or 0) if item.perk_uses else 0
    counts |= wear(spent)
    meanings = ids().counters
    return counts | {
        meanings[key]: n for key, n in (item.counters or {}).items() if key in meanings
    }


def _pet(item: schema.Item, board: schema.Board, rules: Rules) -> Pet:
    name = known("pets", item.number, rules)
    if item.disabled and f"disabled-{name}" in rules.pets:  # as a Cash Register leaves it
        name = f"disabled-{name}"
    species = rules.pets[name]
    copied = _copied(item, board, rules) if species.copies or species.learns else ()
    abilities = [ability for model in (name, *copied) for ability in rules.pets[model].abilities]
    perk = "" if item.perk is None else known("perks", item.perk, rules)
    every = max((ability.every for ability in abilities), default=1)
    counts = _counts(item, every, rules.perks[perk].uses if perk else 0)
    marks_copies = any(
        step.effect == "tally" and step.permanent and step.target == "them"
        for step in species.steps
    )
    if item.disabled and marks_copies:
        counts["tally"] = 1
    elif item.disabled:
        if species.in_battle and not all(each.uses for each in species.abilities):
            raise SapsimError(f"{name} has lost its ability, which our notation cannot say")
        counts["used"] = max((at_level(each.uses, item.level) for each in abilities), default=0)
    steps = (step for ability in abilities for step in ability.steps)
    releases = item.swallowed and any(step.effect == "release" for step in steps)
    lists = item.swallowed.by_ability.values() if item.swallowed and releases else ()
    return Pet(
        name,
        attack=item.attack.total,
        health=item.health.total,
        xp=item.xp or 0,
        perk=perk,
        mana=item.mana or 0,
        used=min(counts["used"], 2 * MAX_PETS),
        copied=copied,
        value=min(item.value or 0, MAX_STAT),
        swallowed=tuple(known("pets", prey.number, rules) for each in lists for prey in each),
        counts=tuple((name, min(n, MAX_COUNT)) for name in PET_COUNTS if (n := counts.get(name))),
    )


def team_of(board: schema.Board, rules: Rules) -> Team:
    """The team as it enters the battle, so with its temporary stats counted in."""
    slots = board.pets.items + [None] * (MAX_PETS - len(board.pets.items))
    taken = {place: item for place, item in enumerate(reversed(slots)) if item}
    empty = [place for place in range(max(taken, default=0)) if place not in taken]
    toys = [toy for toy in board.toys.items if toy] if board.toys else []
    if len(toys) > 1:
        raise SapsimError("a team has two toys")
    return Team(
        pets=tuple(_pet(item, board, rules) for item in taken.values()),
        toy=known("toys", toys[0].number, rules) if toys else "",
        toy_level=toys[0].level if toys else 1,
        back=0 in empty,
        gaps=tuple(place for place in empty if place),
        rolls=min(board.rolls or 0, MAX_COUNT),
        summons=min(board.summons or 0, MAX_STAT),
        spent=min(board.spent or 0, MAX_COUNT),
        transforms=min(board.transforms or 0, MAX_COUNT),
        sold=min(board.sold or 0, MAX_COUNT),
        lost=board.last_outcome == schema.LOSS,
    )


def _foods(numbers: list[int] | None) -> tuple[str, ...]:
    """No battle depends on these, so one that is unknown goes by its number."""
    return tuple(ids().foods.get(number, f"food-{number}") for number in numbers or ())


def side_of(board: schema.Board, rules: Rules) -> Side:
    pack = name_of("packs", board.pack)
    listed = board.deck.pets if board.deck and pack in OWN_LISTS else []
    if pack in OWN_LISTS and not listed:
        raise SapsimError(f"the {pack} pack's pets are not listed")
    deck = sorted({known("pets", number, rules) for number in listed})
    deck_foods = sorted(_foods(board.deck.foods if board.deck and listed else None))
    # The notation checks every number, which the compiled evaluators do not.
    team = read_battle_team(str(team_of(board, rules)), rules)
    foods = tuple(deck_foods), _foods(board.foods)
    return Side(team, pack, tuple(deck), *foods, bool(board.clone), board.lives)
