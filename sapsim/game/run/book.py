"""The rules of a run as records, and teams and positions to and from them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from typing import Any

import numpy as np

from sapsim.compiler.records import Array, copy
from sapsim.errors import SapsimError, TooLarge
from sapsim.game import state
from sapsim.game.boards import (
    fault_error,
    read_counts,
    read_pet,
    with_bonus,
    with_rules,
    write_counts,
)
from sapsim.game.encoding import Codebook
from sapsim.game.position import CHOICES, Choice, Offer, Position
from sapsim.game.run.state import Game, Member, Run, Squad
from sapsim.game.state import MAX_FOODS
from sapsim.game.team import MEASURED_COUNTS, Pet, Team, named_in
from sapsim.rules import formulas
from sapsim.rules.copies import has_standing, joined_name, split_name
from sapsim.rules.model import (
    LEVEL_XP,
    MAX_LEARNED,
    MAX_PETS,
    MAX_SWALLOWED,
    MAX_TIER,
    Carrier,
    Food,
    Rules,
    Species,
    Step,
    level_of,
)
from sapsim.rules.vocabulary import MULTIPLIERS
from sapsim.rules.whole_runs import tier_foods, tier_pets

ByTier = Sequence[Sequence[str]]

_NUMBERS = Position._fields[2 : Position._fields.index("toy_count")]
_OFFER_NUMBERS = Offer._fields[2:]
_CHOICE_NUMBERS = Choice._fields[2:]
_TEAM_COUNTS = ("rolls", "summons", "spent", "transforms", "sold")
_SHOP_COUNTS = {"expires", "fainted"}


def _formulas(entry: Carrier | Food, in_battle: bool) -> Iterator[str]:
    """All that an entry reads, or only what it reads in battle."""
    if isinstance(entry, Food):
        yield from () if in_battle else (text for step in entry.steps for text in step.formulas)
        return
    if isinstance(entry, Species) and entry.aura:
        yield entry.aura.where
    for ability in entry.abilities:
        for step in ability.steps if ability.in_battle or not in_battle else ():
            texts = ability.condition, MULTIPLIERS.get(step.per or ""), *step.formulas
            yield from filter(None, texts)


class RunBook:
    """`rules` have been cut or mixed for runs, or are those of turn 1."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.codes = rules, Codebook(rules)
        entries: list[Carrier | Food] = [entry for _, entry in rules.carriers()]
        entries += rules.foods.values()
        steps = [step for entry in entries for step in entry.steps]
        lasting = (step.permanent or (step.temporary and step.perk) for step in steps)
        self.detailed = self.codes.table.detailed or any(lasting)
        self._read_in_battle = formulas.measures(*(t for e in entries for t in _formulas(e, True)))
        self._read = formulas.measures(*(t for e in entries for t in _formulas(e, False)))
        self._remembered = {step.like for step in steps}
        self._read_of_any = {  # and not only of the pet that has the ability
            node.word
            for entry in entries
            for text in _formulas(entry, False)
            for node in formulas.walk(formulas.parse(text))
            if node.whose != "self" or not isinstance(entry, Species)
        }
        self.food_names = {step: name for name, step in self.codes.foods.items()}
        self.species = [name for name in rules.pets if not split_name(name)[1]]
        self.perks = list(rules.perks)

    def fill(self, game: Game) -> Game:
        """Make a blank game ready for any number of runs."""
        rules, catalogue = self.rules, game.board.catalogue
        with_rules(game.board, self.codes)
        game.detailed = self.detailed
        for name in rules.shop.__struct_fields__:
            setattr(catalogue, name, getattr(rules.shop, name))
        catalogue.freezing = rules.switches.freezing
        self.set_shop(game, tier_pets(rules), tier_foods(rules))
        return game

    def set_shop(self, game: Game, pets: ByTier, foods: ByTier) -> None:
        """What the run's own pack sells. Only mixed rules can take that of another pack."""
        catalogue, sold = game.board.catalogue, [*chain(*pets)]
        if sum(map(len, foods)) > MAX_FOODS:
            raise TooLarge(f"{self.rules.name} offers over {MAX_FOODS} foods, the limit")
        for counts, tiers in (catalogue.pets_up_to, pets), (catalogue.foods_up_to, foods):
            for tier, count in enumerate(accumulate(map(len, tiers)), start=1):
                counts[tier] = count
        for number, name in enumerate(sold):
            catalogue.pets[number] = self.codes.kind("pets", name)
        for number, name in enumerate(chain(*foods)):
            catalogue.foods[number] = self.codes.foods[name]
        self.set_pack(game, 0, chain(sold, *foods))

    def set_pack(self, game: Game, pack: int, names: Iterable[str]) -> None:
        """Say which pets and foods the squads of a `pack` draw from. The run's own is 0."""
        if self.rules.mixed:
            packs = np.ctypeslib.as_array(game.board.table.packs)
            packs &= ~(1 << pack)
            packs[[self.codes.name_number(name) for name in names]] |= 1 << pack

    def check(self, game: Game) -> None:
        """Raise if anything played so far could not be finished."""
        if faults := game.faults:
            game.faults = 0
            raise fault_error(faults.bit_length() - 1, f"a run of {self.rules.name}")

    def _refuse_strangers(self, team: Team) -> None:
        for section, name in named_in(team):
            if name not in getattr(self.rules, section):
                raise SapsimError(f"'{team}': a run of {self.rules.name} has no {name}")

    def _keep(self, kept: Member, pet: Pet) -> None:
        kind, bonus, form = self.codes.kind, kept.bonus, pet.form
        if pet.copied and self.rules.pets[pet.species].learns:
            standing = (
                name for name in sorted({*pet.copied}) if has_standing(self.rules.pets[name])
            )
            form = joined_name(pet.species, tuple(standing))
            for number, name in enumerate(pet.copied):
                lesson = kept.detail.lessons[number]
                lesson.kind, lesson.level = kind("pets", name), 1
        if form not in self.rules.pets:
            raise SapsimError(f"a run cannot hold '{pet}', with that set of copied abilities")
        kept.kind = kind("pets", form)
        kept.attack, kept.health, kept.xp = pet.attack, pet.health, pet.xp
        kept.perk, kept.mana, kept.used = kind("perks", pet.perk), pet.mana, pet.used
        bonus.attack, bonus.health, bonus.value = pet.temp_attack, pet.temp_health, pet.value
        write_counts(pet, kept, kept.detail)
        if (first := kept.detail.lessons[0]).kind:
            first.used, first.counted = kept.used, kept.counted
        for number, name in enumerate(pet.swallowed):
            kept.prey[number] = kind("pets", name)

    def squad(self, team: Team) -> Squad:
        self._refuse_strangers(team)
        squad = Squad()
        squad.rolls, squad.summons, squad.lost = team.rolls, team.summons, team.lost
        counts = squad.counts
        counts.spent, counts.transforms, counts.sold = team.spent, team.transforms, team.sold
        squad.detailed = self.detailed or any(pet.counts for pet in team.pets)
        squad.toy.kind = self.codes.kind("toys", team.toy)
        squad.toy.xp = LEVEL_XP[team.toy_level - 1]
        for place, pet in zip(team.places, team.pets, strict=True):
            self._keep(squad.pets[place], pet)
        return squad

    def _unread(self, pet: Pet) -> set[str]:
        """The counts that a pet's text leaves out, since no ability reads them of that pet."""
        species = self.rules.pets[pet.species]
        if species.copies or species.learns:
            return MEASURED_COUNTS - self._read
        return MEASURED_COUNTS - self._read_of_any - formulas.measures(*_formulas(species, False))

    def _pet(self, squad: Squad, place: int, in_shop: bool) -> Pet:
        kept, names = squad.pets[place], self.codes.names
        pet = read_pet(self.codes, kept)
        if squad.detailed or kept.counted:
            unread = self._unread(pet) | (set() if in_shop else _SHOP_COUNTS)
            counts = read_counts(kept, kept.detail)
            pet = pet._replace(counts=tuple(each for each in counts if each[0] not in unread))
        if self.rules.pets[pet.species].learns:
            lessons = (kept.detail.lessons[number].kind for number in range(MAX_LEARNED))
            pet = pet._replace(copied=tuple(names[kind] for kind in lessons if kind))
        if kept.prey[0]:
            prey = filter(None, (kept.prey[number] for number in range(MAX_SWALLOWED)))
            pet = pet._replace(swallowed=tuple(names[kind] for kind in prey))
        if in_shop:
            return with_bonus(pet, kept.bonus)
        pet = pet._replace(value=kept.bonus.value) if "value" in self._read_in_battle else pet
        return (
            pet
            if self.codes.forms[kept.kind][1].data(self.rules).in_battle
            else pet._replace(used=0)
        )

    def team(self, squad: Squad, in_shop: bool = True) -> Team:
        """Unless it is `in_shop`, the team has only what bears on a battle."""
        places = [place for place in range(MAX_PETS) if squad.pets[place].kind]
        counts = {
            name: getattr(squad if name in ("rolls", "summons") else squad.counts, name)
            for name in _TEAM_COUNTS
            if name in self._read
        }
        return Team(
            tuple(self._pet(squad, place, in_shop) for place in places),
            toy=self.codes.names.get(squad.toy.kind, ""),
            toy_level=level_of(squad.toy.xp),
            gaps=tuple(at for at in range(max(places, default=0)) if at not in places),
            lost=squad.lost and (in_shop or "lost" in self._read_in_battle),
            **counts,
        )

    def steps_in(self, position: Position) -> list[Step]:
        """Of all that stands in the team or is on offer."""
        named = [("foods" if offer.is_food else "pets", offer.name) for offer in position.offers]
        named += named_in(position.team)
        entries = (getattr(self.rules, section)[name] for section, name in named)
        return [step for entry in entries for step in entry.steps]

    def number(self, section: str, name: str) -> int:
        """Of a pet, a toy or a food."""
        if name and name not in getattr(self.rules, section):
            raise SapsimError(f"a run of {self.rules.name} has no {name}")
        return (
            self.codes.foods.get(name, 0) if section == "foods" else self.codes.kind(section, name)
        )

    def _name(self, section: str, number: int) -> str:
        return (self.food_names if section == "foods" else self.codes.names).get(number, "")

    def _memories(self, run: Run) -> dict[str, Any]:
        """What the run remembers beside its numbers, as far as anything can ask for it."""

        def species(kinds: Array[int], word: str) -> tuple[str, ...]:
            met = {self._name("pets", kinds[place]) for place in range(MAX_PETS)} - {""}
            return tuple(sorted(met)) if word in self._remembered else ()

        tiers = ((n, run.tier_attack[n], run.tier_health[n]) for n in range(1, MAX_TIER + 1))
        bought = ((name, run.bought[n]) for n, name in enumerate(self.codes.counted_foods, 1))
        return {
            "toy_count": run.squad.toy.counted,
            "tier_bonuses": tuple(each for each in tiers if any(each[1:])),
            "bought": tuple(each for each in bought if each[1]),
            "last_food": self._name("foods", run.last_food * ("last_food" in self._remembered)),
            "last_enemies": species(run.last_enemies, "last_enemy"),
            "survivors": species(run.survivors, "survivor"),
        }

    def _choice(self, choice: state.Choice) -> Choice | None:
        what, section = list(CHOICES.items())[choice.what]
        options = tuple(self._name(section, choice.options[n]) for n in range(choice.count))
        numbers = {name: value for name in _CHOICE_NUMBERS if (value := getattr(choice, name))}
        return Choice(what, options, **numbers) if options else None

    def position(self, run: Run) -> Position:
        """Its linked offers are numbered from the left."""
        offers, choices = [], {0: 0}
        for offer in (run.offers[index] for index in range(run.offer_count)):
            name = self._name("foods" if offer.is_food else "pets", offer.kind)
            numbers = {field: getattr(offer, field) for field in _OFFER_NUMBERS}
            numbers["choice"] = choices.setdefault(offer.choice, len(choices))
            numbers |= {mark: False for mark in ("boosted", "kept") if mark not in self._read}
            offers.append(Offer(offer.is_food, name, **numbers))
        numbers = {name: getattr(run, name) for name in _NUMBERS} | self._memories(run)
        if run.toy_turns == self.codes.table.kinds[run.squad.toy.kind].turns:
            numbers["toy_turns"] = 0
        return Position(
            self.team(run.squad), tuple(offers), **numbers, choice=self._choice(run.choice)
        )

    def run(self, position: Position) -> Run:
        run = Run()
        for name in _NUMBERS:
            setattr(run, name, getattr(position, name))
        copy(run.squad, self.squad(position.team))
        for run.offer_count, offer in enumerate(position.offers, start=1):
            new = run.offers[run.offer_count - 1]
            new.kind = self.number("foods" if offer.is_food else "pets", offer.name)
            new.is_food, _, new.price, new.attack, new.health, new.choice, new.frozen = offer[:7]
            new.temp_attack, new.temp_health, new.xp, new.boosted, new.kept = offer[7:]
            new.serial = run.serial = run.offer_count
        run.squad.toy.counted = position.toy_count
        run.toy_turns = position.toy_turns or self.codes.table.kinds[run.squad.toy.kind].turns
        run.last_food = self.number("foods", position.last_food)
        for tier, attack, health in position.tier_bonuses:
            run.tier_attack[tier], run.tier_health[tier] = attack, health
        for counter, name in enumerate(self.codes.counted_foods, start=1):
            run.bought[counter] = dict(position.bought).get(name, 0)
        for field in "last_enemies", "survivors":
            for place, name in enumerate(getattr(position, field)):
                getattr(run, field)[place] = self.number("pets", name)
        if choice := position.choice:
            run.choice.serial, run.serial = run.serial + 1, run.serial + len(choice.options)
            run.choice.what, run.choice.count = (
                list(CHOICES).index(choice.what),
                len(choice.options),
            )
            for field in _CHOICE_NUMBERS:
                setattr(run.choice, field, getattr(choice, field))
            for number, name in enumerate(choice.options):
                run.choice.options[number] = self.number(CHOICES[choice.what], name)
        return run


@lru_cache(maxsize=8)
def book_for(rules: Rules) -> RunBook:
    return RunBook(rules)
