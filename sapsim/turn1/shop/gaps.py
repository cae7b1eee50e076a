"""Which placements of a team can fight differently. Those that cannot are one team."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import combinations, permutations, product

from sapsim.game import line, state
from sapsim.game.state import Board
from sapsim.game.team import Pet, Team
from sapsim.rules.lineage import Form
from sapsim.rules.model import MAX_PETS, Rules, at_level
from sapsim.turn1.shop.first_phases import Act, Side, acts_of, early, side_of, unreached_events

Places = tuple[int, ...]  # of the pets, front first
# An enemy's pushes: how far each goes, the pets that they can choose, and a name for each pet.
# Pets have the same name if nothing tells them apart.
Pushes = tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]


@cache
def placements(size: int) -> tuple[Places, ...]:
    """Those with the fewest gaps come first, and among them those whose gaps are farthest back."""
    return tuple(sorted(combinations(range(MAX_PETS), size), key=lambda each: (each[-1:], each)))


@cache
def _board() -> Board:
    return Board()


@cache
def _order_after(places: Places, pushed: tuple[int, ...], amounts: tuple[int, ...]) -> Places:
    board = _board()
    side = board.sides[0]
    line.empty_side(side, 0, state.START)
    pets = [line.add_pet(board, side, 0, place, 1, 1) for place in places]
    for index, amount in zip(pushed, amounts, strict=True):
        line.move(side, pets[index], max(pets[index].place - amount, 0))
    return tuple(sorted(range(len(pets)), key=lambda index: pets[index].place))


def _orders(places: Places, pushes: Pushes) -> Iterator[Places]:
    """The order of the pets after each push, however the pushes go."""
    amounts, chosen, names = pushes
    for count in range(1, len(amounts) + 1):
        for some, pushed in product(
            sorted({*permutations(amounts, count)}), product(chosen, repeat=count)
        ):
            yield tuple(names[index] for index in _order_after(places, pushed, some))


@cache
def _alike(size: int, front: bool, threats: frozenset[Pushes]) -> dict[Places, Places]:
    first: dict[object, Places] = {}
    return {
        places: first.setdefault(
            (front and places[0] > 0, *(tuple(_orders(places, each)) for each in threats)), places
        )
        for places in placements(size)
    }


def _forms(pet: Pet) -> list[Form]:
    return [Form("pets", pet.species, pet.level), *([Form("perks", pet.perk)] if pet.perk else [])]


def _all_forms(team: Team) -> tuple[Form, ...]:
    toy = [Form("toys", team.toy, team.toy_level)] if team.toy else []
    return tuple(sorted([*toy, *(form for pet in team.pets for form in _forms(pet))]))


class Gaps:
    """The placements that matter against a `field`: any teams that hold all of turn 1's."""

    def __init__(self, rules: Rules, field: Iterable[Team], follows_luck: bool = False) -> None:
        self._rules, self._make_ups = rules, set(map(_all_forms, field))
        self._acts, self._side = cache(self._acts_of), cache(self._side_of)
        self._summons, self._follows_luck = cache(self._summons_of), follows_luck

    def _acts_of(self, form: Form) -> list[Act]:
        return acts_of(form, self._rules, self._follows_luck)

    @cached_property
    def _unreached(self) -> frozenset[str]:
        forms = {form for forms in self._make_ups for form in forms}
        return unreached_events(act for form in forms for act in self._acts(form))

    def _early(self, forms: Iterable[Form]) -> list[Act]:
        return list(early((act for form in forms for act in self._acts(form)), self._unreached))

    def _side_of(self, forms: tuple[Form, ...]) -> Side:
        return side_of(self._early(forms), self._rules)

    @cached_property
    def _enemies(self) -> set[Side]:
        return set(map(self._side, self._make_ups))

    def _summons_of(self, pet: Pet) -> list[tuple[bool, object]]:
        """For each pet that it can summon: whether it takes its owner's place, and what it is."""
        rules, found, forms = self._rules, [], _forms(pet)
        for act in self._early(forms):
            step, level = act.step, pet.level
            if act.form in forms and step.summons and not step.place.startswith("enemy"):
                token = rules.pets.get(at_level(step.pet, level)) if step.pet else None
                what: object = step, level
                if token and not (token.in_battle or token.guard or act.ability.then):
                    attack, health = at_level(step.attack, level), at_level(step.health, level)
                    what = attack or token.attack, health or token.health, step.per, step.holding
                in_place = step.place == "here" and act.ability.triggers == ("faint",)
                found += [(in_place, what)] * at_level(step.count, level)
        return found

    def _summons_differ(self, team: Team) -> bool:
        """A summon shoves a pet forward only into a gap, and can so take a fainted pet's place."""
        by_pet = list(filter(None, map(self._summons, team.pets)))
        in_place = sum(here for summons in by_pet for here, _ in summons)
        if not (in_place and self._rules.switches.fainted_stay):
            return False
        if any(enemy.intrudes for enemy in self._enemies):
            return True
        if all(len(summons) == 1 and summons[0][0] for summons in by_pet):
            return False
        different = {summon for summons in by_pet for summon in summons}
        return len(different) > 1 or (len(by_pet) > 1 and len(team.pets) > 2)

    def _threats(self, team: Team, own: Side) -> Iterator[Pushes]:
        pets = team.pets
        for enemy in (enemy for enemy in self._enemies if enemy.pushes):
            anyone = own.changes_stats or enemy.changes_stats
            least = 0 if anyone else max(pet.health for pet in pets)
            chosen = tuple(index for index, pet in enumerate(pets) if pet.health >= least)
            apart = anyone or own.hears_pushes or enemy.hears_pushes
            yield enemy.pushes, chosen, tuple(range(len(pets)) if apart else map(pets.index, pets))

    def alike(self, team: Team) -> dict[Places, Places]:
        """For each placement of a team's pets, the first that fights just as it does."""
        size, own = len(team.pets), self._side(_all_forms(team))
        if not size:
            return {(): ()}
        threats = frozenset(self._threats(team, own))
        read = own.reads_own or any(enemy.reads_enemy for enemy in self._enemies)
        if read or (threats and own.moves) or self._summons_differ(team):
            return {places: places for places in placements(size)}
        return _alike(size, own.watches_front, threats)
