"""A position in the shop, and an action in it. `sapsim.formats` prints and reads both."""

from typing import NamedTuple

from sapsim.game.run.state import LIVES
from sapsim.game.team import Team


class Offer(NamedTuple):
    is_food: bool
    name: str
    price: int
    attack: int = 0
    health: int = 0
    choice: int = 0  # offers with the same number above 0 are one choice: buy one, lose the other
    frozen: bool = False


class Position(NamedTuple):
    """An empty front place is one of the team's `gaps`."""

    team: Team = Team()
    offers: tuple[Offer, ...] = ()  # the pets, and then the foods
    gold: int = 0
    free_rolls: int = 0
    turn: int = 1
    lives: int = LIVES
    trophies: int = 0
    shop_attack: int = 0  # that every pet on offer gains from now on
    shop_health: int = 0
    toy_choice: int = 0  # the level of a toy that must be chosen next


class Action(NamedTuple):
    """Places count from 0 at the front, and offers are those of the position.

    | verb | takes |
    |---|---|
    | `buy` | a pet, and a `place` unless any will do; or a food that the team shares |
    | `onto`, `feed` | a pet or a food, and the `place` of the pet that gets it |
    | `sell` | a `place`, and the `toy` if the sale lets the player choose one |
    | `merge`, `move` | the `other` place, which is left, and a `place` |
    | `freeze`, `thaw` | an offer |
    | `roll`, `end` | the offers that are `kept` frozen; any others thaw |
    | `choose` | a `toy` |
    """

    verb: str
    offer: Offer | None = None
    place: int | None = None
    other: int | None = None
    toy: str = ""
    kept: tuple[Offer, ...] = ()
    # If it matters: the places of the pets, in the order in which they first stand together.
    # A new pet's `place` counts in that line, and any other still names a place of the position.
    order: tuple[int, ...] = ()
