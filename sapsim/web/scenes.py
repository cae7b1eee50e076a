"""One battle as a row of scenes: what the narrator says of each step, and the board after it."""

from msgspec import Struct

from sapsim.errors import SapsimError
from sapsim.evaluate.matchup import Matchup
from sapsim.evaluate.outcome import RESULTS
from sapsim.evaluate.witness import ScriptedDie, find_rolls
from sapsim.formats.replay import Narrator, narrate_with
from sapsim.game import line, state
from sapsim.game.boards import read_pet
from sapsim.game.dice import Die
from sapsim.game.encoding import Codebook
from sapsim.game.team import Team
from sapsim.rules.model import MAX_PETS, level_of
from sapsim.web.views import PetView, extras_of, pet_view, team_view


class SideView(Struct):
    places: list[PetView | None]  # a fainted pet has no health, and stands until it leaves
    extras: list[str] = []  # its toy and its trumpets
    involved: list[int] = []  # the places of the pets that acted in the step, or were acted on


class Scene(Struct):
    phase: str
    lines: list[str]
    sides: list[SideView]


def _toy(name: str, level: int) -> list[str]:
    return extras_of(Team(toy=name, toy_level=level))


class _Watcher(Narrator):
    """Keeps the board as it was at each line. A line's indent tells a phase, a step and an effect
    of that step apart."""

    def __init__(self, die: Die, book: Codebook) -> None:
        super().__init__(die, book)
        self.steps: list[tuple[str, slice, list[SideView]]] = []
        self._phase = ""
        self._involved: set[int] = set()

    def views(self, fainted: bool = True) -> list[SideView]:
        views = []
        for seat in (0, 1):
            side, view = self.sides[seat], SideView([None] * MAX_PETS)
            if side.toy != state.NOBODY:
                toy = side.pets[side.toy]
                view.extras += _toy(self.book.names[toy.kind], level_of(toy.xp))
            view.extras += [f"trumpets {side.trumpets}"] if side.trumpets else []
            for place in range(MAX_PETS):
                pet = side.pets[side.line[place]] if side.line[place] != state.NOBODY else None
                if pet is not None and (pet.health or fainted):
                    view.places[place] = pet_view(read_pet(self.book, pet), *self.book.packs)
                    if fainted and line.reference(pet, 0) in self._involved:
                        view.involved.append(place)
            views.append(view)
        return views

    def note(self, what: int, pet: state.Pet, first: int, second: int) -> None:
        told = len(self.lines)
        super().note(what, pet, first, second)
        if len(self.lines) == told:
            return
        self._phase = next((text for text in self.lines[told:] if text[0] != " "), self._phase)
        start = len(self.lines) - 1
        if self.lines[start].startswith("    ") and told == start and self.steps:
            start = self.steps.pop()[1].start
        else:
            self._involved = set()
        self._involved.add(line.reference(pet, 0))
        self.steps.append((self._phase, slice(start, len(self.lines)), self.views()))


def of_battle(matchup: Matchup, result: str, seed: int) -> list[Scene]:
    """The battle that `sapsim battle --result RESULT --seed SEED` tells."""
    book, first, second = matchup
    rolls = find_rolls(matchup, RESULTS[result], seed)
    if rolls is None:
        raise SapsimError(f"no run of luck that was tried ends in a {result} for team A")
    watcher = _Watcher(ScriptedDie(rolls), book)
    lines = narrate_with(watcher, first, second).lines
    opening = [
        SideView(team_view(team, *book.packs).places, _toy(team.toy, team.toy_level))
        for team in (first, second)
    ]
    steps = [
        Scene(phase, [text.strip() for text in lines[told]], sides)
        for phase, told, sides in watcher.steps
    ]
    # Before the first phase, the pets are still being put on the board.
    entering = [text for step in steps if not step.phase for text in step.lines]
    return [
        Scene("The line-up", ["The teams enter the battle.", *entering], opening),
        *(step for step in steps if step.phase),
        Scene("The end", lines[-1:], watcher.views(fainted=False)),
    ]
