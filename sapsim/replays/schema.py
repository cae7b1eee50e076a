"""The parts of the game's replay files that are read, under the game's own keys.

The game leaves out 0, false and null, so nearly every field has a default. Names and ids of players
are read only to keep them out of what is written.
"""

from msgspec import Struct, field

WIN, LOSS = 1, 2
RESULTS = {WIN: "win", LOSS: "loss", 3: "draw", 4: "draw"}
ARENA = 1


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
    """A pet or a toy."""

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


class Slots(Struct):
    items: list[Item | None] = field(name="Items", default_factory=list)  # the front is last


class Deck(Struct):
    pets: list[int] = field(name="Minions", default_factory=list)
    foods: list[int] | None = field(name="Spells", default=None)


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


class Request(Struct):
    version: int | None = field(name="Version", default=None)


class Action(Struct):
    request: str | None = field(name="Request", default=None)  # each of these holds JSON
    battle: str | None = field(name="Battle", default=None)


class Replay(Struct):
    actions: list[Action] = field(name="Actions")
    mode: int | None = field(name="Mode", default=None)
    user_id: str | None = field(name="UserId", default=None)
    user_name: str | None = field(name="UserName", default=None)
