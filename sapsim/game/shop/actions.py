"""The shop's actions, as they bear on the team and the gold."""

from collections.abc import Iterable, Iterator
from itertools import permutations
from typing import NamedTuple

from sapsim.game import codes
from sapsim.game.encoding import Codebook
from sapsim.game.shop.shelf import Change, Offer, Shelf
from sapsim.game.shop.visit import Visit
from sapsim.game.state import Board
from sapsim.game.team import Pet, Team
from sapsim.rules.model import LEVEL_XP, MAX_PETS, MAX_STAT, Rules


class Hand(NamedTuple):
    """All of a position but the shelf. Reordering is free, so the search keeps the pets sorted."""

    team: Team
    gold: int
    free_rolls: int = 0


class Action(NamedTuple):
    """`buy`, `onto` (buy onto a copy), `merge`, `sell`, `feed`, `roll` or `end`."""

    verb: str
    offer: Offer | None = None
    place: int = 0  # of the pet that is merged into, sold or fed; for `buy`, where it goes
    other: int = 0  # of the pet that a merge uses up
    toy: str = ""  # that a sale lets the player choose
    order: tuple[int, ...] = ()  # if it matters: the places, rearranged before the action
    kept: Shelf = ()  # through a roll
    back: bool = False  # whether the turn ends with the front place empty


class Result(NamedTuple):
    pets: tuple[Pet, ...]
    gold: int  # gained
    free_rolls: int
    summons: int
    changes: tuple[Change, ...]
    offers_toy: bool


def merged(stays: Pet, joins: Pet, rules: Rules) -> Pet:
    temp_attack = max(stays.temp_attack, joins.temp_attack)
    temp_health = max(stays.temp_health, joins.temp_health)
    gain = 1 + (min(stays.xp, joins.xp) if rules.switches.merge_adds_experience else 0)
    attack = max(pet.attack - pet.temp_attack for pet in (stays, joins)) + gain + temp_attack
    health = max(pet.health - pet.temp_health for pet in (stays, joins)) + gain + temp_health
    pet = Pet(
        stays.species,
        attack=min(attack, MAX_STAT),
        health=min(health, MAX_STAT),
        xp=min(stays.xp + joins.xp + 1, LEVEL_XP[-1]) if rules.switches.levels else 0,
        perk=stays.perk or (joins.perk if rules.switches.merge_keeps_either_perk else ""),
        mana=max(stays.mana, joins.mana),
        temp_attack=temp_attack,
        temp_health=temp_health,
    )
    return pet if pet.level > stays.level else pet._replace(used=max(stays.used, joins.used))


def perform(pets: tuple[Pet, ...], action: Action, book: Codebook, board: Board) -> Result:
    """Take an action other than `roll` and `end`, with the luck of the board's die."""
    offer, place, rules = action.offer, action.place, book.packs[0]
    if action.order:
        pets = tuple(pets[index] for index in action.order)
        place = place if action.verb == "buy" else action.order.index(place)
    line = list(pets)
    bought = Pet(offer.name, offer.attack, offer.health) if offer else None
    if action.verb == "buy" and bought:
        line.insert(place, bought)
    elif action.verb in ("onto", "merge"):
        other = action.order.index(action.other) if action.order else action.other
        joins = bought or line[other]
        level = max(line[place].level, joins.level)
        line[place] = merged(line[place], joins, rules)
        if not bought:
            del line[other]
            place -= other < place

    visit, gold = Visit(tuple(line), book, board), -offer.price if offer else 0
    if action.verb == "buy":
        visit.happen(codes.ON_SUMMONED, place)
    elif action.verb == "sell":
        gold = line[place].level
        visit.sell(place)
    elif action.verb == "feed" and offer:
        visit.feed(offer.name, place)
    elif rules.switches.levels:
        visit.happen(codes.ON_GAIN_EXPERIENCE, place)
        if line[place].level > level:
            visit.level_up(place)
    if action.verb in ("buy", "onto"):
        visit.happen(codes.ON_BUY, place)
    gained, free_rolls, summons, toy = visit.gains()
    changes = (*([Change("take", offer)] if offer else []), *visit.changes())
    summons += action.verb == "buy"
    return Result(visit.pets(), gold + gained, free_rolls, summons, changes, toy)


def end_turn(pets: tuple[Pet, ...], book: Codebook, board: Board) -> tuple[Pet, ...]:
    """The pets that enter battle, after their end-of-turn abilities."""
    visit = Visit(pets, book, board)
    visit.happen(codes.ON_END_TURN)
    return visit.pets()


def legal_actions(hand: Hand, offers: Iterable[Offer]) -> Iterator[Action]:
    """All but `roll` and `end`, with the team in its present order."""
    pets = hand.team.pets
    growing = [place for place, pet in enumerate(pets) if pet.xp < LEVEL_XP[-1]]
    for offer in offers:
        if offer.price > hand.gold:
            continue
        if offer.is_food:
            yield from (Action("feed", offer, place) for place in range(len(pets)))
            continue
        if len(pets) < MAX_PETS:
            yield Action("buy", offer, len(pets))
        yield from (Action("onto", offer, at) for at in growing if pets[at].species == offer.name)
    for other, place in permutations(growing, 2):
        if pets[place].species == pets[other].species:
            yield Action("merge", place=place, other=other)
    yield from (Action("sell", place=place) for place in range(len(pets)))
