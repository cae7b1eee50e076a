"""Split a replay into its turns, and read a board of the game's as a position."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import msgspec

from sapsim.errors import SapsimError
from sapsim.game.position import Offer, Position
from sapsim.game.state import BYTE_LIMIT, MAX_OFFERS, MAX_PURSE
from sapsim.game.team import Pet
from sapsim.replays import schema
from sapsim.replays.boards import known, team_of
from sapsim.rules.model import (
    HIGHEST_STAT,
    LEVEL_XP,
    MAX_COUNT,
    MAX_PETS,
    MAX_STAT,
    MAX_SWALLOWED,
    MAX_TIER,
    Rules,
)

_REQUEST, _RESPONSE, _BUILD = map(
    msgspec.json.Decoder, (schema.Request, schema.Response, schema.Build)
)


class Logged(NamedTuple):
    """An action in the shop."""

    kind: int
    request: schema.Request
    seed: int | None
    food: schema.Meal | None


class RecordedTurn(NamedTuple):
    patch: str
    start: schema.Board | None  # after the last battle, or before turn 1
    actions: list[schema.Action]
    end: schema.Board

    def logged(self) -> list[Logged]:
        found = []
        try:
            for action in self.actions:
                response = _RESPONSE.decode(action.response or "{}")
                food = response.event and response.event.inner and response.event.inner.food
                seed = response.luck and response.luck.seed
                found.append(
                    Logged(action.kind, _REQUEST.decode(action.request or "{}"), seed, food)
                )
        except (msgspec.MsgspecError, RecursionError):
            raise SapsimError("an action of the turn is damaged") from None
        return found


def turns_of(
    replay: schema.Replay, patches: list[str], battles: list[schema.Battle]
) -> Iterator[RecordedTurn]:
    """One for each battle, with its patch."""
    actions: list[schema.Action] = []
    start, ends = None, zip(patches, battles, strict=True)
    with suppress(msgspec.MsgspecError):
        start = msgspec.convert(replay.first_build, schema.Build).board
    for action in replay.actions:
        if action.battle:
            patch, battle = next(ends)
            yield RecordedTurn(patch, start, actions, battle.ours)
            start, actions = None, []
            with suppress(msgspec.MsgspecError, RecursionError):
                start = _BUILD.decode(action.build or "").board
        elif schema.START <= action.kind <= schema.END:
            actions.append(action)


def items_of(board: schema.Board) -> list[schema.Item]:
    """Its pets, front first."""
    return [item for item in reversed(board.pets.items) if item]


def offers_of(board: schema.Board) -> list[schema.Item]:
    return [*(board.shop_pets or ()), *(board.shop_foods or ())]


def toy_of(board: schema.Board) -> schema.Item | None:
    return next(filter(None, board.toys.items if board.toys else ()), None)


def is_hard(board: schema.Board) -> bool:
    """Hard mode's toys count no turns."""
    return any(toy and toy.turns is None for toy in (board.toys.items if board.toys else ()))


def _within(value: int | None, most: int, least: int = 0) -> int:
    if not least <= (value or 0) <= most:
        raise SapsimError("a number of the turn is past the game's limits")
    return value or 0


def _in_shop(pet: Pet, item: schema.Item, fainted: bool) -> Pet:
    """The marks that no battle needs."""
    for value, most in (pet.attack, HIGHEST_STAT), (pet.health, HIGHEST_STAT), (pet.mana, MAX_STAT):
        _within(value, most)
    _within(pet.xp, LEVEL_XP[-1]), _within(len(pet.swallowed), MAX_SWALLOWED)
    marks = {"expires": bool(item.perk_expires and pet.perk), "fainted": fainted}
    return pet._replace(
        temp_attack=_within(item.attack.temporary, HIGHEST_STAT, -HIGHEST_STAT),
        temp_health=_within(item.health.temporary, HIGHEST_STAT, -HIGHEST_STAT),
        counts=(*pet.counts, *((name, 1) for name, given in marks.items() if given)),
    )


def _offers(board: schema.Board, rules: Rules) -> Iterator[Offer]:
    links: dict[int, int] = {0: 0}
    for item in board.shop_pets or ():
        link = item.linked[0].serial if item.linked else 0
        stats = item.attack.total, item.health.total, item.attack.temporary, item.health.temporary
        attack, health, temp_attack, temp_health = (_within(value, HIGHEST_STAT) for value in stats)
        name, price = known("pets", item.number, rules), _within(item.price, MAX_PURSE)
        choice, xp = links.setdefault(link, len(links)), _within(item.xp, LEVEL_XP[-1])
        offer = Offer(False, name, price, attack, health, choice, bool(item.frozen))
        yield offer._replace(temp_attack=temp_attack, temp_health=temp_health, xp=xp)
    for item in board.shop_foods or ():
        price = _within(item.price, MAX_PURSE)
        yield Offer(True, known("foods", item.number, rules), price, frozen=bool(item.frozen))


def position_of(board: schema.Board, rules: Rules) -> Position:
    """The board may be one that a battle has left, and so tell who fainted in it."""
    _within(len(board.pets.items), MAX_PETS), _within(len(offers_of(board)), MAX_OFFERS)
    team, toy, survivors = team_of(board, rules), toy_of(board), (board.survivors or [])[:MAX_PETS]
    standing = {item.id.serial for item in survivors} if board.last_outcome == schema.WIN else set()
    pets = (
        _in_shop(pet, item, item.id.serial not in standing)
        for pet, item in zip(team.pets, items_of(board), strict=True)
    )
    bonuses = [[0, 0] for _ in range(MAX_TIER + 1)]
    for bonus in board.shop_bonuses or ():
        sums = bonuses[_within(bonus.tier, MAX_TIER + 1) % (MAX_TIER + 1)]
        sums[:] = sums[0] + (bonus.attack or 0), sums[1] + (bonus.health or 0)
    bonuses = [[max(0, min(stat, MAX_STAT)) for stat in each] for each in bonuses]
    counts = ((known("foods", each.number, rules), each.count) for each in board.bought or ())
    return Position(
        team._replace(pets=tuple(pets), toy_level=_within(team.toy_level, len(LEVEL_XP), 1)),
        tuple(_offers(board, rules)),
        gold=_within(board.gold, MAX_PURSE),
        free_rolls=_within(board.free_rolls, MAX_PURSE),
        turn=_within(board.turn, MAX_COUNT),
        lives=board.lives,
        shop_attack=bonuses[0][0],
        shop_health=bonuses[0][1],
        next_gold=_within(board.next_gold, MAX_PURSE, -MAX_PURSE),
        next_rolls=_within(board.next_rolls, MAX_PURSE),
        toy_turns=_within(toy.turns, BYTE_LIMIT) if toy else 0,
        tier_bonuses=tuple((n, a, h) for n, (a, h) in enumerate(bonuses) if n and (a or h)),
        bought=tuple((name, _within(count, BYTE_LIMIT)) for name, count in counts),
        last_enemies=tuple(known("pets", n, rules) for n in (board.last_enemies or [])[:MAX_PETS]),
        survivors=tuple(known("pets", item.number, rules) for item in survivors),
    )
