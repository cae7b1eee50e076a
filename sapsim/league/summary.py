"""What a league leaves for its pages to show. Each `error` is half of a 95% interval."""

import msgspec


class Settings(msgspec.Struct, frozen=True):
    generations: int
    runs: int
    seed: int
    family: str = ""  # the same for leagues that differ only in their seeds
    start: str = "greedy"  # what generation 0 is: `greedy`, `default` or `league`
    method: str = ""  # the same for leagues with the same code, start, packs and opponents


class CurvePoint(msgspec.Struct):
    """How a generation fares against the opponents of the last. It thinks as in practice."""

    generation: int
    runs: int
    trophies: float
    error: float
    completed: float  # the share of its runs that reach the last trophy


class PetFigures(msgspec.Struct):
    pet: str
    turn: int
    share: float  # of the teams that hold it
    value: float  # trophies that buying one is worth, beyond buying the mean pet on offer
    error: float
    score: float | None  # win minus loss of the teams that hold it
    tier: int


class CommonTeam(msgspec.Struct):
    """Pets that are often fielded together, with the best such team in the last runs."""

    pets: list[str]
    share: float
    score: float
    example: str


class Stage(msgspec.Struct):
    turn: int
    teams: int
    stats: float  # a team's mean total of attack and health
    common: list[CommonTeam]


class ToldTurn(msgspec.Struct):
    """A turn of one run. The numbers are those at its start."""

    turn: int
    lives: int
    trophies: int
    shops: list[tuple[str, list[str]]]  # each shop that was seen, with the actions taken in it
    team: str
    opponent: str
    result: str


class Summary(msgspec.Struct):
    name: str
    first_turn: str  # a digest of the rules of the tree's first turn, to tell if they still agree
    settings: Settings
    curve: list[CurvePoint]
    stages: list[Stage]
    pets: list[PetFigures]
    story: list[ToldTurn]
    final: CurvePoint | None = None  # the last generation, with its full budget
    standard: CurvePoint | None = None  # and as in practice, against the standard field

    @property
    def last(self) -> CurvePoint:
        """Of the runs that give the pets and the teams."""
        return self.final or self.curve[-1]
