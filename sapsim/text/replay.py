"""One battle in words. The narrator only listens: every blow is the engine's own."""

from collections import Counter
from typing import NamedTuple

from sapsim.battle.play import play
from sapsim.engine import codes
from sapsim.engine import layout as at
from sapsim.engine.boards import in_line, read_pet
from sapsim.engine.hooks import Board
from sapsim.engine.tables import Table
from sapsim.game.dice import Die
from sapsim.game.team import Team
from sapsim.rules.model import Ability
from sapsim.text.describe import describe_step

RESULTS = {"win": 1, "draw": 0, "loss": -1}

_SIDES = {at.SIDE_A: "A", at.SIDE_B: "B"}
_PHASES = {at.BEFORE_BATTLE: "Before the battle", at.START: "Start of the battle"}
_UNNOTED = ("jump", "activate", "nothing", "spend_mana")  # effects that the engine tells no more of


class Replay(NamedTuple):
    result: str  # for the first team
    lines: list[str]


class Narrator(Board):
    def __init__(self, die: Die, table: Table) -> None:
        super().__init__(die)
        self.table = table
        self.lines: list[str] = []
        self._heading: list[str] = []  # held back until something happens in the phase
        self._labels: dict[int, str] = {}
        self._rounds = 0
        self._retrieved: set[int] = set()
        self._idle = False  # whether the last line is a step that has had no effect so far
        self._perks = {
            id(step): name
            for rules in table.packs
            for name, perk in rules.perks.items()
            for step in perk.steps
        }

    def team(self, side: int) -> str:
        pets = (read_pet(self, self.table, pet) for pet in in_line(self, side))
        trumpets = self[side + at.TRUMPETS]
        return str(Team(tuple(pets))) + (f" (trumpets: {trumpets})" if trumpets else "")

    def opening(self, phase: int) -> None:
        self.close_step()
        self._rounds += phase == at.ROUND
        self._heading = [_PHASES.get(phase, f"Round {self._rounds}")]
        self._heading += [f"  {name}: {self.team(side)}" for side, name in _SIDES.items()]
        self._labels = {}
        for side in _SIDES:
            pets = in_line(self, side)
            copies = Counter(self[pet + at.KIND] for pet in pets)
            for place, pet in enumerate(pets, start=1):
                self._labels[pet] = f" #{place}" if copies[self[pet + at.KIND]] > 1 else ""

    def close_step(self) -> None:
        if self._idle:
            self.lines[-1] += " Nothing comes of it."
        self._idle = False

    def _name(self, pet: int) -> str:
        species = self.table.names[self[pet + at.KIND]]
        return f"{_SIDES[self[pet + at.SIDE]]}'s {species}{self._labels.get(pet, '')}"

    def _stats(self, pet: int) -> str:
        return f"{self[pet + at.ATTACK]}/{self[pet + at.HEALTH]}"

    def _say(self, line: str) -> None:
        self.lines += [*self._heading, line]
        self._heading = []

    def _step(self, pet: int, record: int) -> None:
        step, level = self.table.steps[record]
        if step.effect == "strike":  # a jump's blow, which is told as an attack
            return
        pools = [pool for rules in self.table.packs for pool in rules.pools]
        if not isinstance(step, Ability):
            text = f"goes on: {describe_step(step, level, pools)}"
        elif step.per == "mana":
            text = f"uses its mana: deal {self[pet + at.MANA]} damage to a random enemy"
        else:
            source = self._perks.get(id(step), "its ability")
            text = f"uses {source}: {describe_step(step, level, pools)}"
        self._say(f"  {self._name(pet)} {text}.")
        self._idle = step.effect not in _UNNOTED

    def _effect(self, what: int, pet: int, first: int, second: int) -> str:
        if what == codes.NOTE_SUMMON:
            self._labels[pet] = " (new)"
            species = self.table.names[self[pet + at.KIND]]
            return f"{species} {self._stats(pet)} joins {_SIDES[self[pet + at.SIDE]]}"
        named, stats = self.table.names.get(first), self._stats(pet)
        happenings = {
            codes.NOTE_DAMAGE: f"takes {first} damage and is {stats}",
            codes.NOTE_BUFF: f"gets {first:+}/{second:+} and is {stats}"
            if first or second
            else f"stays {stats}",
            codes.NOTE_FAINT: "faints",
            codes.NOTE_PERK: f"gets {named}",
            codes.NOTE_TRANSFORM: f"turns into {named}",
            codes.NOTE_MOVE: f"moves to place {self[pet + at.PLACE] + 1}",
            codes.NOTE_MANA: f"gets {first} mana and has {self[pet + at.MANA]}",
            codes.NOTE_TRUMPETS: f"brings its team's trumpets up by {first}",
            codes.NOTE_LEAVE: "leaves the battle",
        }
        return f"{self._name(pet)} {happenings[what]}"

    def _is_retriever(self, pet: int) -> bool:
        """Whether this summon is the one that a side's trumpets bring, and no ability."""
        side = self[pet + at.SIDE]
        if not self[side + at.RETRIEVED] or side in self._retrieved:
            return False
        self._retrieved.add(side)
        return True

    def note(self, what: int, pet: int, first: int, second: int) -> None:
        if what == codes.NOTE_STEP:
            self.close_step()
            self._step(pet, first)
        elif what == codes.NOTE_STRIKE:
            self.close_step()
            self._say(f"  {self._name(pet)} and {self._name(first)} hit each other.")
        elif what == codes.NOTE_FAINT and self.table.packs[0].switches.faints_one_by_one:
            self.close_step()  # here a faint is a step of its own, some time after the blow
            self._say(f"  {self._name(pet)} faints.")
        elif what == codes.NOTE_SUMMON and self._is_retriever(pet):
            self.close_step()
            self._say(f"  The trumpets sound: {self._effect(what, pet, first, second)}.")
        else:
            self._idle = False
            self._say(f"    {self._effect(what, pet, first, second)}.")


def narrate(table: Table, first: Team, second: Team, die: Die) -> Replay:
    """Play one battle with `die`, and tell it."""
    narrator = Narrator(die, table)
    result = play(narrator, table, first, second)
    narrator.close_step()
    if result:
        winner = at.SIDE_A if result > 0 else at.SIDE_B
        last = f"{_SIDES[winner]} wins, with {narrator.team(winner)}."
    elif in_line(narrator, at.SIDE_A):
        last = "Draw: a whole round has changed nothing."
    else:
        last = "Draw: no pet is left."
    name = next(name for name, value in RESULTS.items() if value == result)
    return Replay(name, [*narrator.lines, last])
