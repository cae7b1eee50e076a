"""One battle in words. The narrator only listens: every blow is the game's own."""

from collections import Counter
from typing import NamedTuple

from sapsim.formats.describe import describe_step
from sapsim.game import battle, codes, line, state
from sapsim.game.boards import in_line, read_pet, with_rules
from sapsim.game.dice import Die
from sapsim.game.encoding import Codebook
from sapsim.game.play import play
from sapsim.game.state import Board, Pet
from sapsim.game.team import Team
from sapsim.rules.model import Ability

_SIDES = "AB"
_RESULTS = {battle.WIN: "win", battle.DRAW: "draw", battle.LOSS: "loss"}
_PHASES = {state.BEFORE_BATTLE: "Before the battle", state.START: "Start of the battle"}
# Effects that the game tells no more of.
_UNNOTED = (
    *("jump", "activate", "nothing", "choose", "tally", "team_tally"),
    *("spend_mana", "spend_trumpets", "equip_retriever"),
)


class Replay(NamedTuple):
    result: str  # for the first team
    lines: list[str]


class Narrator(Board):
    def __init__(self, die: Die, book: Codebook) -> None:
        super().__init__()
        with_rules(self, book)
        self.die, self.book = die, book
        self.lines: list[str] = []
        self._heading: list[str] = []  # held back until something happens in the phase
        self._labels: dict[tuple[int, int], str] = {}  # by seat and slot
        self._idle = False  # whether the last line is a step that has had no effect so far

    def team(self, seat: int, gaps: bool = True) -> str:
        side = self.sides[seat]
        pets = {pet.place: str(read_pet(self.book, pet)) for pet in in_line(side)}
        places = range(max(pets, default=-1) + 1) if gaps else pets
        text = ", ".join(pets.get(place, "_") for place in places) or "empty"
        return text + (f" (trumpets: {side.trumpets})" if side.trumpets else "")

    def _opening(self, stage: int) -> None:
        self._heading = [_PHASES.get(stage, f"Round {self.rounds}")]
        self._heading += [f"  {name}: {self.team(seat)}" for seat, name in enumerate(_SIDES)]
        self._labels = {}
        for seat in (0, 1):
            pets = in_line(self.sides[seat])
            copies = Counter(pet.kind for pet in pets)
            for pet in pets:
                self._labels[seat, pet.slot] = f" #{pet.place + 1}" if copies[pet.kind] > 1 else ""

    def close_step(self) -> None:
        if self._idle:
            self.lines[-1] += " Nothing comes of it."
        self._idle = False

    def _name(self, pet: Pet) -> str:
        label = self._labels.get((pet.seat, pet.slot), "")
        return f"{_SIDES[pet.seat]}'s {self.book.names[pet.kind]}{label}"

    def _say(self, line: str) -> None:
        self.lines += [*self._heading, line]
        self._heading = []

    def _step(self, pet: Pet, number: int) -> None:
        step, level = self.book.steps[number]
        pools = [pool for rules in self.book.packs for pool in rules.pools]
        if not isinstance(step, Ability):
            text = f"goes on: {describe_step(step, level, pools)}"
        elif self.firing.ability == self.table.mana_burst:
            text = f"uses its mana: deal {pet.mana} damage to a random enemy"
        else:
            perk = self.table.abilities[self.firing.ability].perk
            source = self.book.names.get(perk, "its ability")
            text = f"uses {source}: {describe_step(step, level, pools)}"
        self._say(f"  {self._name(pet)} {text}.")
        self._idle = step.effect not in _UNNOTED

    def _effect(self, what: int, pet: Pet, first: int, second: int) -> str:
        named, stats = self.book.names.get(first), f"{pet.attack}/{pet.health}"
        if what in (codes.NOTE_SUMMON, codes.NOTE_RETRIEVER):
            self._labels[pet.seat, pet.slot] = " (new)"
            return f"{self.book.names[pet.kind]} {stats} joins {_SIDES[pet.seat]}"
        whose = "its team's" if second == pet.seat else "the enemy's"
        happenings = {
            codes.NOTE_DAMAGE: f"takes {first} damage and is {stats}",
            codes.NOTE_BUFF: f"gets {first:+}/{second:+} and is {stats}"
            if first or second
            else f"stays {stats}",
            codes.NOTE_FAINT: "faints",
            codes.NOTE_PERK: f"gets {named}",
            codes.NOTE_TRANSFORM: f"turns into {named}",
            codes.NOTE_MOVE: f"moves to place {pet.place + 1}",
            codes.NOTE_MANA: f"gets {first} mana and has {pet.mana}",
            codes.NOTE_TRUMPETS: f"brings {whose} trumpets up by {first}",
            codes.NOTE_LOSE_PERK: f"loses {named}",
            codes.NOTE_LEARN: f"learns the ability of {named}, at level {second}",
            codes.NOTE_BREAK: "breaks",
            codes.NOTE_LEAVE: "leaves the battle",
        }
        return f"{self._name(pet)} {happenings[what]}"

    def note(self, what: int, pet: Pet, first: int, second: int) -> None:
        # Where faints are handled one by one, each is a step of its own, some time after the blow.
        own_step = what == codes.NOTE_FAINT and self.table.faints_one_by_one
        if own_step or what in (codes.NOTE_PHASE, codes.NOTE_STEP, codes.NOTE_STRIKE):
            self.close_step()
        if what == codes.NOTE_PHASE:
            self._opening(first)
        elif what == codes.NOTE_STEP:
            self._step(pet, first)
        elif what == codes.NOTE_STRIKE:
            other = line.referred(self, first, 0)
            self._say(f"  {self._name(pet)} and {self._name(other)} hit each other.")
        elif own_step:
            self._say(f"  {self._name(pet)} faints.")
        elif what == codes.NOTE_RETRIEVER:
            self.close_step()
            self._say(f"  The trumpets sound: {self._effect(what, pet, first, second)}.")
        else:
            self._idle = False
            self._say(f"    {self._effect(what, pet, first, second)}.")


def narrate(book: Codebook, first: Team, second: Team, die: Die) -> Replay:
    """Play one battle with `die`, and tell it."""
    return narrate_with(Narrator(die, book), first, second)


def narrate_with(narrator: Narrator, first: Team, second: Team) -> Replay:
    book = narrator.book
    result = play(narrator, book, first, second)
    narrator.close_step()
    if result != battle.DRAW:
        winner = 0 if result == battle.WIN else 1
        last = f"{_SIDES[winner]} wins, with {narrator.team(winner, gaps=False)}."
    elif not battle.is_stalled(narrator):
        last = "Draw: no pet is left."
    elif book.table.round_limit:
        last = f"Draw: {battle.LAST_ROUND} rounds have been fought."
    else:
        last = "Draw: a whole round has changed nothing."
    return Replay(_RESULTS[result], [*narrator.lines, last])
