"""What a review says. It holds nothing of the file but the game itself."""

from msgspec import Struct

from sapsim.formats.notation import read_battle_team
from sapsim.formats.positions import PositionText
from sapsim.game.team import Team
from sapsim.replays.packs import all_pets

COSTLIEST = 3
VERSUS_NOTE = (
    "This was a Versus game. Each position is valued as if it stood in an Arena run, with the "
    "lives that you had left, up to five, and a trophy for each battle that you had won, up to "
    "nine. Arena rewards early wins more than Versus does, so a move that builds for a long game "
    "may be judged too harshly."
)


class MoveReview(Struct):
    """Costs and errors are in trophies."""

    played: str
    best: str
    cost: float
    error: float
    mistake: bool  # whether the cost is beyond the error
    plan: list[str] = []  # that follows the best action
    position: dict[str, str | int] | None = None  # the fields of a `PositionText`
    verb: str = ""  # of the played action
    better: str = ""  # for a mistake: the best action with its plan, as it is shown


class Strength(Struct):
    """Of a team as it fought, against the standard field."""

    score: float  # win minus loss
    error: float
    percentile: float
    order: str  # the best for that battle
    order_gain: float  # in win minus loss


class TurnReview(Struct):
    turn: int
    lives: int  # as they are counted, before the battle
    trophies: int
    patch: str
    pack: str  # as `--pack` takes it
    pack_b: str
    team: str
    opponent: str
    result: str
    win: float
    draw: float
    loss: float
    error: float  # of those three; 0 if they are exact
    luck: float  # the result, from -1 to 1, minus its mean
    strength: Strength | None = None
    moves: list[MoveReview] = []
    note: str = ""  # why the turn is judged as a whole, or not at all

    @property
    def cost(self) -> float:
        return sum(move.cost for move in self.moves if move.mistake)


class Decision(Struct):
    turn: int
    move: MoveReview

    def __str__(self) -> str:
        move = self.move
        cost = f"about {move.cost:.2f} trophies (±{move.error:.2f})"
        if move.position is None:
            return f"Turn {self.turn} as a whole cost {cost} against the agent's play."
        purse = f", with {move.position['gold']} gold," * (move.verb != "end")
        played = f"On turn {self.turn}{purse} you played: {move.played}."
        return f"{played} That cost {cost}. Better: {move.better}."


def costliest(turns: list[TurnReview]) -> list[Decision]:
    found = [Decision(turn.turn, move) for turn in turns for move in turn.moves if move.mistake]
    return sorted(found, key=lambda each: -each.move.cost)[:COSTLIEST]


def as_seen(text: str, patch: str) -> Team:
    """A team, without the counts that the game does not show."""
    team = read_battle_team(text, all_pets(patch)).with_front_gap
    pets = tuple(pet._replace(used=0, counts=()) for pet in team.pets)
    return Team(pets, team.toy, gaps=team.gaps, toy_level=team.toy_level)


def fields_of(text: PositionText) -> dict[str, str | int]:
    return {name: value for name, value in text._asdict().items() if value is not None}
