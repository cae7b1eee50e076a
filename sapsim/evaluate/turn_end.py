"""From a team as it stands in the shop to the teams that it can enter the battle as."""

from collections import Counter
from functools import partial
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from sapsim.errors import SapsimError
from sapsim.evaluate.selection import seed_for
from sapsim.game import codes, line, state
from sapsim.game.boards import fault_error, in_line, line_up, read_counts, read_pet, with_rules
from sapsim.game.dice import Die, RandomDie, outcomes
from sapsim.game.encoding import Codebook
from sapsim.game.shop import moves
from sapsim.game.shop.effects import bonus_of
from sapsim.game.team import MEASURED_COUNTS, Pet, Team, entries_of
from sapsim.rules.copies import copier, joined_name
from sapsim.rules.model import MAX_STAT, Ability, Carrier, Rules
from sapsim.rules.reach import cut_down

_SAY_IT_HAS_ENDED = (
    "Write the team as it enters the battle, and say that the turn has already ended (--ended)."
)


class Fieldings(NamedTuple):
    chances: dict[Team, float]  # of entering the battle as each team, the likeliest first
    samples: int = 0  # none if the chances are exact


def in_shop(team: Team, rules: Rules) -> Team:
    """A copied ability does not outlast its turn, so none is left in the shop."""
    pets = (
        pet._replace(copied=(), swallowed=()) if rules.pets[pet.species].copies else pet
        for pet in team.pets
    )
    return team._replace(pets=tuple(pets))


def acting_at_turn_end(team: Team, rules: Rules) -> dict[str, Carrier]:
    """The team's pets, perks and toy that have an ability at the turn's end."""
    names = [name for pet in team.pets for name in (pet.species, *pet.copied)]
    held: dict[str, Carrier] = {name: copier(name, rules) for name in names}
    held |= {pet.perk: rules.perks[pet.perk] for pet in team.pets if pet.perk}
    held |= {team.toy: rules.toys[team.toy]} if team.toy else {}
    return {name: entry for name, entry in held.items() if "end_turn" in entry.triggers}


def _at_end(entry: Carrier) -> list[Ability]:
    return [each for each in entry.abilities if "end_turn" in each.triggers]


def _abilities_at_end(team: Team, rules: Rules) -> list[Ability]:
    return [each for entry in acting_at_turn_end(team, rules).values() for each in _at_end(entry)]


def reads_shop_at_end(team: Team, rules: Rules) -> bool:
    return any(each.reads_shop for each in _abilities_at_end(team, rules))


def spends_gold_at_end(team: Team, rules: Rules) -> bool:
    steps = (step for each in _abilities_at_end(team, rules) for step in each.steps)
    return any(step.effect == "spend_gold" for step in steps)


def refuse_unknown_end(team: Team, rules: Rules, remedy: str = _SAY_IT_HAS_ENDED) -> None:
    """Raise, naming the pet, unless what the turn's end does follows from the team alone."""
    acting = acting_at_turn_end(team, rules)
    untold = {pet.species for pet in team.pets if not pet.copied}
    for pet in team.pets:  # a learner's text may already tell what it takes from the shop
        if rules.pets[pet.species].learns and pet.species not in untold:
            acting.pop(pet.species, None)
    for name, entry in acting.items():
        if found := [
            each for each in _at_end(entry) if each.effect == "nothing" or each.reads_shop
        ]:
            why = "depends on the shop" if found[0].reads_shop else "is not modelled"
            raise SapsimError(f"what {name} does at the turn's end {why}. {remedy}")


class TurnEnd:
    """Fires the turn's end for any order of one team."""

    def __init__(self, team: Team, rules: Rules, turn: int) -> None:
        refuse_unknown_end(team, rules)
        species = sorted({pet.species for pet in team.pets})
        copiers = [name for name in species if rules.pets[name].copies]
        copies = [("pets", joined_name(name, (model,))) for name in copiers for model in species]
        cut = cut_down(rules, entries_of([team]) + copies, turn)
        book = self._book = Codebook(replace(cut, strengths=True))  # so that all counts are kept
        self._unread = MEASURED_COUNTS.difference(*(each.measures for _, each in cut.carriers()))
        kinds = book.table.kinds
        for pet in team.pets:  # whoever copies a pet gets nothing of what that pet has learned
            kinds[book.kind("pets", pet.form)].copier = kinds[book.kind("pets", pet.species)].copier
        self._board = with_rules(state.Board(), book)

    def _read(self, standing: state.Pet, order: Team) -> Pet:
        """The board does not hold all of a pet's marks, so the rest are those that it had."""
        pet, board = read_pet(self._book, standing), self._board
        old = order.pets[standing.slot] if standing.slot < len(order.pets) else pet
        old = old if old.species == pet.species else pet
        idle = self._unread.difference(dict(old.counts)) | {"expires"}
        held = read_counts(standing, line.detail(board, standing))
        counts = tuple(each for each in held if each[0] not in idle)
        value = min(old.value + bonus_of(board, standing).value, MAX_STAT)
        return pet._replace(swallowed=old.swallowed, counts=counts, value=value)

    def _play(self, order: Team, die: Die) -> Team:
        board, side = self._board, self._board.sides[0]
        board.die = die
        moves.open_shop(board)
        line_up(board, self._book, order, 0)
        moves.happen_to_each(board, codes.ON_END_TURN)
        if board.fault:
            raise fault_error(board.fault, f"the turn's end of '{order}'")
        standing, toy = in_line(side), line.pet_in(board, side, side.toy)
        gaps = sorted({*range(standing[-1].place if standing else 0)} - {p.place for p in standing})
        return order._replace(
            pets=tuple(self._read(pet, order) for pet in standing),
            back=0 in gaps,
            gaps=tuple(filter(None, gaps)),
            summons=side.summons,
            transforms=side.counts.transforms,
            toy=self._book.names.get(toy.kind, ""),
            toy_level=line.level(toy),
        )

    def fieldings(self, order: Team, most_plays: int, most_teams: int) -> Fieldings:
        """Luck is listed in full if that stays within both limits, and is otherwise sampled."""
        play = partial(self._play, order)
        runs = list(islice(outcomes(play), most_plays + 1))
        if len(runs) <= most_plays and len({team for team, _ in runs}) <= most_teams:
            weights: dict[Team, float] = {}
            for team, chance in runs:
                weights[team] = weights.get(team, 0) + float(chance)
            return Fieldings(dict(sorted(weights.items(), key=lambda item: -round(item[1], 12))))
        die, samples = RandomDie(seed_for(0, order)), min(most_plays, most_teams)
        seen = Counter(play(die) for _ in range(samples))
        return Fieldings({team: n / samples for team, n in seen.most_common()}, samples)
