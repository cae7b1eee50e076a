"""End the turn: from the pets in hand to the teams that enter battle, however they stand."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property, partial
from itertools import permutations

from sapsim.game.boards import with_rules
from sapsim.game.dice import Die, distribution
from sapsim.game.encoding import codebook_for
from sapsim.game.shop.actions import Action, end_turn
from sapsim.game.state import Board
from sapsim.game.team import Pet, Team
from sapsim.rules.lineage import Form, multipliers
from sapsim.rules.model import LEVEL_XP, Rules, level_of
from sapsim.turn1.shop.gaps import Gaps, Places, placements

Ending = tuple[Action, dict[Team, Fraction]]

_CERTAIN = Fraction(1)


def is_ranked(team: Team, rules: Rules) -> bool:
    """False for the plainly bad: fewer than three pets, with nothing to show for the gold."""

    def plain(pet: Pet) -> bool:
        base = rules.pets[pet.species]
        stats = (pet.attack, pet.health) == (base.attack, base.health)
        return stats and base.tier == 1 and pet.level == 1 and not pet.perk

    return len(team.pets) >= 3 or not all(map(plain, team.pets))


class Fielder:
    """`field` is the teams that turn 1 can field, which decide the gaps that matter."""

    def __init__(self, rules: Rules, field: Iterable[Team] = ()) -> None:
        self.rules, self._field = rules, field
        self._book = codebook_for(rules)
        self._board = with_rules(Board(), self._book)
        self._counts: dict[tuple[str, int], set[str]] = {}
        # Experience matters beyond the level only where a battle can add to it and then use it.
        self._teachers = {
            name
            for name, carrier in rules.carriers()
            for step in carrier.steps_on_old_pets
            if step.effect == "experience"
            and not (step.target == "self" and carrier.triggers == ("start",))
        }
        self._at_end = {
            name for name, carrier in rules.carriers() if "end_turn" in carrier.triggers
        }

    @cached_property
    def _gaps(self) -> Gaps:
        return Gaps(self.rules, self._field)

    def _counted(self, pet: Pet) -> set[str]:
        key = pet.species, level_of(pet.xp)
        if key not in self._counts:
            self._counts[key] = multipliers([Form("pets", *key)], self.rules)
        return self._counts[key]

    def essence(self, team: Team) -> Team:
        """`team` without what cannot change its battles, so that each team has one form."""
        names = {team.toy, *(pet.species for pet in team.pets), *(pet.perk for pet in team.pets)}
        learns = not self._teachers.isdisjoint(names)
        pets = []
        for pet in team.pets:
            data = self.rules.pets[pet.species]
            acts = data.guard or data.in_battle
            xp = pet.xp if learns else LEVEL_XP[pet.level - 1]
            used = pet.used if acts else 0
            pets.append(Pet(pet.species, pet.attack, pet.health, xp, pet.perk, pet.mana, used))
        counts = set().union(*map(self._counted, pets)) if team.rolls or team.summons else set()
        bare = Team(
            tuple(pets),
            toy=team.toy if pets else "",
            rolls=team.rolls if "roll" in counts else 0,
            summons=team.summons if "summon" in counts else 0,
        )
        return self._placed(bare, tuple(team.places)) if team.back or team.gaps else bare

    def _placed(self, team: Team, places: Places) -> Team:
        """A line whose size the turn's end has changed closes up."""
        return team.placed(self._gaps.alike(team).get(places, ()))

    def end_turn(self, team: Team, action: Action, die: Die) -> Team:
        """The team that enters battle, after the end-of-turn abilities."""
        self._board.die = die
        pets = end_turn(tuple(team.pets[place] for place in action.order), self._book, self._board)
        return self.essence(team._replace(pets=pets, back=action.back, gaps=action.gaps))

    def orders(self, team: Team) -> Iterator[Ending]:
        """Each different way to end the turn with no gap, and the teams that it can field."""
        pets = team.pets
        acts = any(pet.species in self._at_end or pet.perk in self._at_end for pet in pets)
        ready = team if acts else self.essence(team)
        orders: dict[tuple[Pet, ...], tuple[int, ...]] = {}
        for order in permutations(range(len(pets))):
            orders.setdefault(tuple(ready.pets[place] for place in order), order)
        for line, order in orders.items():
            action = Action("end", order=order)
            if acts:
                yield action, distribution(partial(self.end_turn, team, action))
            else:
                yield action, {ready._replace(pets=line): _CERTAIN}

    def with_gaps(self, orders: list[Ending]) -> list[Ending]:
        """A hand's `orders`, and then each of them in every other placement that matters."""
        size, spaced = len(orders[0][0].order), []
        for number, (action, fielded) in enumerate(orders):
            tables = [self._gaps.alike(team) for team in fielded if len(team.pets) == size]
            if not any(len({*table.values()}) > 1 for table in tables):
                continue
            first: dict[tuple[Places, ...], Places] = {}
            for places in placements(size):
                first.setdefault(tuple(table[places] for table in tables), places)
            for places in list(first.values())[1:]:
                empty = Team().placed(places)
                ending = action._replace(back=empty.back, gaps=empty.gaps)
                teams = {self._placed(team, places): chance for team, chance in fielded.items()}
                spaced.append((placements(size).index(places), number, ending, teams))
        return orders + [(ending, teams) for _, _, ending, teams in sorted(spaced)]

    def endings(self, team: Team) -> list[Ending]:
        """Each different way to end the turn, and the teams that it can field."""
        return self.with_gaps(list(self.orders(team)))


def all_endings(hands: Iterable[Team], rules: Rules) -> dict[Team, list[Ending]]:
    """The endings of all the teams that turn 1 can have in hand."""
    plain = Fielder(rules)
    orders = {hand: list(plain.orders(hand)) for hand in hands}
    field = (team for ways in orders.values() for _, fielded in ways for team in fielded)
    fielder = Fielder(rules, field)
    return {hand: fielder.with_gaps(ways) for hand, ways in orders.items()}
