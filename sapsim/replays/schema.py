"""The parts of the game's replay files that are read, under the game's own keys.

The game leaves out 0, false and null, so nearly every field has a default. Names and ids of players
are read only to keep them out of what is written.
"""

from typing import Any

from msgspec import Struct, field

from sapsim.rules.listed_packs import Deck
from sapsim.rules.model import MAX_COUNT

WIN, LOSS = 1, 2
RESULTS = {WIN: "win", LOSS: "loss", 3: "draw", 4: "draw"}
ARENA = 1
START, ROLL, BUY, MERGE, FEED, SELL, CHOOSE, END = range(4, 12)  # the kinds of action in the shop


class Id(Struct):
    serial: int = field(name="Uni", default=0)


class Stat(Struct):
    lasting: int = field(name="Perm", default=0)
    temporary: int | None = field(name="Temp", default=None)

    @property
    def total(self) -> int:
        return self.lasting + (self.temporary or 0)


class Ability(Struct):
    number: int = field(name="Enu", default=0)
    native: bool = field(name="Nat", default=False)
    used: int | None = field(name="TrCo", default=None)
    counted: int | None = field(name="Char", default=None)  # towards every nth event
    group: int | None = field(name="Grop", default=None)  # which swallowed pet it came from


class Prey(Struct):
    number: int = field(name="Enu", default=0)


class Swallowed(Struct):
    by_ability: dict[str, list[Prey]] = field(name="Lsts", default_factory=dict)


class Item(Struct):
    """A pet, a toy or a food."""

    number: int = field(name="Enu", default=0)
    level: int = field(name="Lvl", default=1)
    xp: int | None = field(name="Exp", default=None)
    attack: Stat = field(name="At", default_factory=Stat)
    health: Stat = field(name="Hp", default_factory=Stat)
    perk: int | None = field(name="Perk", default=None)
    perk_uses: int | None = field(name="PeDM", default=None)
    perk_uses_left: int | None = field(name="PeDu", default=None)
    mana: int | None = field(name="Mana", default=None)
    abilities: list[Ability] | None = field(name="Abil", default=None)
    disabled: bool | None = field(name="AbDi", default=None)
    swallowed: Swallowed | None = field(name="MiMs", default=None)
    counters: dict[str, int] | None = field(name="Pow", default=None)
    hurts: int | None = field(name="HrtC", default=None)
    eaten: int | None = field(name="SpCT", default=None)
    value: int | None = field(name="SeV", default=None)
    perk_expires: int | None = field(name="PeDr", default=None)
    id: Id = field(name="Id", default_factory=Id)
    price: int = field(name="Pri", default=0)
    frozen: bool | None = field(name="Fro", default=None)
    linked: list[Id] | None = field(name="Link", default=None)
    turns: int | None = field(name="Cou", default=None)  # that a toy has left


class ShopBonus(Struct):
    attack: int | None = field(name="At", default=None)
    health: int | None = field(name="Hp", default=None)
    tier: int | None = field(name="Ti", default=None)


class FoodCount(Struct):
    number: int = field(name="Spell", default=0)
    count: int = field(name="Count", default=0)


class Slots(Struct):
    items: list[Item | None] = field(name="Items", default_factory=list)  # the front is last


class Board(Struct):
    pets: Slots = field(name="Mins")
    toys: Slots | None = field(name="Rel", default=None)
    pack: int = field(name="Pack", default=0)
    deck: Deck | None = field(name="Deck", default=None)
    turn: int = field(name="Tur", default=0)
    rolls: int | None = field(name="Rold", default=None)
    summons: int | None = field(name="MiSu", default=None)
    spent: int | None = field(name="GoSp", default=None)
    transforms: int | None = field(name="TrTT", default=None)
    sold: int | None = field(name="MSFL", default=None)
    last_outcome: int | None = field(name="PrOu", default=None)
    foods: list[int] | None = field(name="SpPl", default=None)  # bought this turn
    wacky: int | None = field(name="Wacky", default=None)
    clone: bool | None = field(name="Clon", default=None)  # a stand-in, in a lobby of odd size
    shop_pets: list[Item] | None = field(name="MiSh", default=None)
    shop_foods: list[Item] | None = field(name="SpSh", default=None)
    shop_bonuses: list[ShopBonus] | None = field(name="MSBo", default=None)
    bought: list[FoodCount] | None = field(name="SpCo", default=None)
    serial: int = field(name="UNC", default=0)  # the last that an item was given
    gold: int | None = field(name="Go", default=None)
    next_gold: int | None = field(name="FuGo", default=None)
    free_rolls: int | None = field(name="FrRo", default=None)
    next_rolls: int | None = field(name="FuRo", default=None)
    most_lives: int | None = field(name="LiMa", default=None)
    lives_lost: int | None = field(name="LoPs", default=None)
    last_enemies: list[int] | None = field(name="PrEn", default=None)
    survivors: list[Item] | None = field(name="PrES2", default=None)

    @property
    def lives(self) -> int:
        """0 if they are not recorded."""
        return max(0, min((self.most_lives or 0) - (self.lives_lost or 0), MAX_COUNT))


class Build(Struct):
    board: Board = field(name="Bor")


class Player(Struct):
    id: str | None = field(name="Id", default=None)
    name: str | None = field(name="DisplayName", default=None)


class Battle(Struct):
    ours: Board = field(name="UserBoard")
    theirs: Board = field(name="OpponentBoard")
    outcome: int = field(name="Outcome", default=0)
    seed: int = field(name="Seed", default=0)
    user: Player | None = field(name="User", default=None)
    opponent: Player | None = field(name="Opponent", default=None)


class Point(Struct):
    x: int = 0  # the front is last


class Placing(Struct):
    pet: Id = field(name="MinionId")
    point: Point = field(name="Point", default_factory=Point)


class Freezing(Struct):
    item: Id = field(name="ItemId")
    frozen: bool | None = field(name="Freeze", default=None)


class Changes(Struct):
    """What the player has moved and frozen since the last request."""

    placings: list[Placing] | None = field(name="BoardOrders", default=None)
    freezings: list[Freezing] | None = field(name="BoardFreezes", default=None)


class Request(Struct):
    version: int | None = field(name="Version", default=None)
    changes: Changes | None = field(name="Data", default=None)
    pet: Id | None = field(name="MinionId", default=None)  # that is bought
    point: Point | None = field(name="Point", default=None)
    source: Id | None = field(name="SourceMinionId", default=None)  # of a merge
    target: Id | None = field(name="TargetMinionId", default=None)
    food: Id | None = field(name="SpellId", default=None)
    eater: Id | None = field(name="Aim", default=None)
    sold: Id | None = field(name="Minion", default=None)
    answer: Id | None = field(name="ChoiceId", default=None)


class Meal(Struct):
    number: int = field(name="Enu", default=0)
    price: int = field(name="Pri", default=0)


class Event(Struct):
    inner: "Event | None" = field(name="Event", default=None)
    food: Meal | None = field(name="Spell", default=None)


class Luck(Struct):
    seed: int | None = field(name="Seed", default=None)


class Response(Struct):
    event: Event | None = field(name="Event", default=None)
    luck: Luck | None = field(name="Data", default=None)


class Action(Struct):
    kind: int = field(name="Type", default=0)
    request: str | None = field(name="Request", default=None)  # each of these holds JSON
    response: str | None = field(name="Response", default=None)
    build: str | None = field(name="Build", default=None)  # after a battle
    battle: str | None = field(name="Battle", default=None)


class Replay(Struct):
    actions: list[Action] = field(name="Actions")
    first_build: Any = field(name="GenesisBuildModel", default=None)  # only turn 1 needs it
    mode: int | None = field(name="Mode", default=None)
    match_id: str | None = field(name="MatchId", default=None)
    user_id: str | None = field(name="UserId", default=None)
    user_name: str | None = field(name="UserName", default=None)
