"""The rules of a run as records, and teams and positions to and from them."""

from functools import lru_cache
from itertools import accumulate

from sapsim.compiler.records import copy
from sapsim.errors import SapsimError, TooLarge
from sapsim.game.boards import (
    fault_error,
    read_counts,
    read_pet,
    with_bonus,
    with_rules,
    write_counts,
)
from sapsim.game.encoding import Codebook
from sapsim.game.position import Offer, Position
from sapsim.game.run.state import Game, Run, Squad
from sapsim.game.state import MAX_FOODS
from sapsim.game.team import Pet, Team
from sapsim.rules.model import LEVEL_XP, MAX_PETS, MAX_SWALLOWED, Rules, level_of
from sapsim.rules.vocabulary import MULTIPLIERS
from sapsim.rules.whole_runs import measures_of, tier_foods, tier_pets

_NUMBERS = Position._fields[2:]
_PET_COUNTS = ("battles", "hurts", "eaten", "ailments", "tally")
_TEAM_COUNTS = ("rolls", "summons", "spent", "transforms", "sold")


def _measures(rules: Rules, in_battle: bool) -> set[str]:
    """All that the abilities read, or only those that fire in battle."""
    texts: list[str | None] = (
        [] if in_battle else [t for f in rules.foods.values() for t in f.formulas]
    )
    texts += [pet.aura.where for pet in rules.pets.values() if pet.aura]
    for ability in (each for _, entry in rules.carriers() for each in entry.abilities):
        for step in ability.steps if ability.in_battle or not in_battle else ():
            texts += [ability.condition, MULTIPLIERS.get(step.per or ""), *step.formulas]
    return measures_of(filter(None, texts))


class RunBook:
    """`rules` have been cut for runs, or are those of turn 1."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.codes = rules, Codebook(rules)
        self._read_in_battle = _measures(rules, in_battle=True)
        # The counts that a team's text leaves out, since no ability reads them.
        self._unread = {*_PET_COUNTS, *_TEAM_COUNTS} - _measures(rules, in_battle=False)
        self.food_names = {step: name for name, step in self.codes.foods.items()}
        self.species = [
            name for name, kind in self._kinds("pets") if self.codes.names[kind] == name
        ]
        self.perks = list(rules.perks)

    def _kinds(self, section: str) -> list[tuple[str, int]]:
        return [(name, self.codes.kind(section, name)) for name in getattr(self.rules, section)]

    def food_price(self, name: str) -> int:
        return self.rules.foods[name].price or self.rules.shop.price

    def fill(self, game: Game) -> Game:
        """Make a blank game ready for any number of runs."""
        rules, catalogue = self.rules, game.board.catalogue
        with_rules(game.board, self.codes)
        game.detailed = self.codes.table.detailed
        for name in rules.shop.__struct_fields__:
            setattr(catalogue, name, getattr(rules.shop, name))
        catalogue.freezing = rules.switches.freezing
        pets, foods = tier_pets(rules), tier_foods(rules)
        if sum(map(len, foods)) > MAX_FOODS:
            raise TooLarge(f"{rules.name} offers over {MAX_FOODS} foods, the limit")
        for counts, tiers in (catalogue.pets_up_to, pets), (catalogue.foods_up_to, foods):
            for tier, count in enumerate(accumulate(map(len, tiers)), start=1):
                counts[tier] = count
        for number, name in enumerate(name for tier in pets for name in tier):
            catalogue.pets[number] = self.codes.kind("pets", name)
        for number, name in enumerate(name for tier in foods for name in tier):
            catalogue.foods[number] = self.codes.foods[name]
            catalogue.food_prices[number] = self.food_price(name)
        return game

    def check(self, game: Game) -> None:
        """Raise if anything played so far could not be finished."""
        if faults := game.faults:
            game.faults = 0
            raise fault_error(faults.bit_length() - 1, f"a run of {self.rules.name}")

    def _refuse_strangers(self, team: Team) -> None:
        named = [("toys", team.toy)]
        for pet in team.pets:
            named += [("perks", pet.perk), *(("pets", name) for name in (pet.form, *pet.swallowed))]
        for section, name in named:
            if name and name not in getattr(self.rules, section):
                raise SapsimError(f"'{team}': a run of {self.rules.name} has no {name}")

    def squad(self, team: Team) -> Squad:
        self._refuse_strangers(team)
        squad, kind = Squad(), self.codes.kind
        squad.rolls, squad.summons, squad.lost = team.rolls, team.summons, team.lost
        counts = squad.counts
        counts.spent, counts.transforms, counts.sold = team.spent, team.transforms, team.sold
        squad.detailed = self.codes.table.detailed or any(pet.counts for pet in team.pets)
        squad.toy.kind, squad.toy.xp = kind("toys", team.toy), LEVEL_XP[team.toy_level - 1]
        for place, pet in zip(team.places, team.pets, strict=True):
            kept, bonus = squad.pets[place], squad.pets[place].bonus
            kept.kind, kept.perk = kind("pets", pet.form), kind("perks", pet.perk)
            kept.attack, kept.health, kept.xp = pet.attack, pet.health, pet.xp
            kept.mana, kept.used = pet.mana, pet.used
            bonus.attack, bonus.health, bonus.value = pet.temp_attack, pet.temp_health, pet.value
            write_counts(pet, kept, kept.detail)
            for number, name in enumerate(pet.swallowed):
                kept.prey[number] = kind("pets", name)
        return squad

    def _pet(self, squad: Squad, place: int, in_shop: bool) -> Pet:
        kept = squad.pets[place]
        pet = read_pet(self.codes, kept)
        if squad.detailed or kept.counted:
            counts = read_counts(kept, kept.detail)
            pet = pet._replace(counts=tuple(each for each in counts if each[0] not in self._unread))
        if kept.prey[0]:
            prey = filter(None, (kept.prey[number] for number in range(MAX_SWALLOWED)))
            pet = pet._replace(swallowed=tuple(self.codes.names[kind] for kind in prey))
        if in_shop:
            return with_bonus(pet, kept.bonus)
        pet = pet._replace(value=kept.bonus.value) if "value" in self._read_in_battle else pet
        return pet if self.rules.pets[pet.form].in_battle else pet._replace(used=0)

    def team(self, squad: Squad, in_shop: bool = True) -> Team:
        """Unless it is `in_shop`, the team has only what bears on a battle."""
        places = [place for place in range(MAX_PETS) if squad.pets[place].kind]
        counts = {
            name: getattr(squad if name in ("rolls", "summons") else squad.counts, name)
            for name in _TEAM_COUNTS
            if name not in self._unread
        }
        return Team(
            tuple(self._pet(squad, place, in_shop) for place in places),
            toy=self.codes.names.get(squad.toy.kind, ""),
            toy_level=level_of(squad.toy.xp),
            gaps=tuple(at for at in range(max(places, default=0)) if at not in places),
            lost=squad.lost and (in_shop or "lost" in self._read_in_battle),
            **counts,
        )

    def position(self, run: Run) -> Position:
        """Its choices are numbered from the left."""
        offers, choices = [], {0: 0}
        for offer in (run.offers[index] for index in range(run.offer_count)):
            name = (self.food_names if offer.is_food else self.codes.names)[offer.kind]
            choice = choices.setdefault(offer.choice, len(choices))
            numbers = offer.price, offer.attack, offer.health, choice
            offers.append(Offer(offer.is_food, name, *numbers, offer.frozen))
        return Position(self.team(run.squad), tuple(offers), *(getattr(run, n) for n in _NUMBERS))

    def run(self, position: Position) -> Run:
        run, codes = Run(), self.codes
        for name in _NUMBERS:
            setattr(run, name, getattr(position, name))
        copy(run.squad, self.squad(position.team))
        for run.offer_count, offer in enumerate(position.offers, start=1):
            new = run.offers[run.offer_count - 1]
            new.kind = codes.foods[offer.name] if offer.is_food else codes.kind("pets", offer.name)
            new.is_food, _, new.price, new.attack, new.health, new.choice, new.frozen = offer
        return run


@lru_cache(maxsize=8)
def book_for(rules: Rules) -> RunBook:
    return RunBook(rules)
