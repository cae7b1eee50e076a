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
    choice: int = 0  # offers with the same number above 0 are one choice: buy one, lose the others
    frozen: bool = False
    temp_attack: int = 0  # the part of its attack that goes as the next turn starts
    temp_health: int = 0
    xp: int = 0
    boosted: bool = False  # whether an ability has strengthened it after a roll of this turn
    kept: bool = False  # whether it was frozen through the last roll, if any ability asks


class Choice(NamedTuple):
    """What the player must choose among, or pass over, before anything else."""

    what: str  # a `toy`; a `food` or a `pet` to stock; or the `species` that a pet becomes
    options: tuple[str, ...]
    level: int = 1  # of a toy
    lasts: int = 1  # so many times as long as that toy usually does
    price: int = 0  # of what is stocked
    copies: int = 1  # likewise
    place: int = 0  # of the pet that becomes a species


CHOICES = {"toy": "toys", "food": "foods", "pet": "pets", "species": "pets"}  # as in `codes`
NOTHING = "nothing"  # the option that passes a choice over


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
    next_gold: int = 0  # beyond the usual, on the next turn
    next_rolls: int = 0  # that are free then
    toy_turns: int = 0  # that start before the team's toy is gone; 0 if it is as new
    toy_count: int = 0  # events towards its ability, if that fires on every nth
    tier_bonuses: tuple[tuple[int, int, int], ...] = ()  # a tier, and what its offers also gain
    bought: tuple[tuple[str, int], ...] = ()  # in this run, of the foods that ask
    last_food: str = ""  # bought this turn
    last_enemies: tuple[str, ...] = ()  # the species that entered the last battle
    survivors: tuple[str, ...] = ()  # and those of either side that ended it
    choice: Choice | None = None


class Action(NamedTuple):
    """Places count from 0 at the front, and offers are those of the position.

    | verb | takes |
    |---|---|
    | `buy` | a pet, and a `place` unless any will do; or a food that the team shares |
    | `onto`, `feed` | a pet or a food, and the `place` of the pet that gets it |
    | `sell` | a `place`, and the `option` if the sale brings a choice |
    | `merge`, `move` | the `other` place, which is left, and a `place` |
    | `freeze`, `thaw` | an offer |
    | `roll`, `end` | the offers that are `kept` frozen; any others thaw |
    | `choose` | an `option` of the choice that waits, or NOTHING |
    """

    verb: str
    offer: Offer | None = None
    place: int | None = None
    other: int | None = None
    option: str = ""
    kept: tuple[Offer, ...] = ()
    # If it matters: the places of the pets, in the order in which they first stand together.
    # A new pet's `place` counts in that line, and any other still names a place of the position.
    order: tuple[int, ...] = ()
    passed: int = 0  # the offers of its name to the left of it, if an equal one is and that matters

    @property
    def anywhere(self) -> "Action":
        """The same action, but a new pet may take any place."""
        return self._replace(place=None) if self.verb == "buy" else self
