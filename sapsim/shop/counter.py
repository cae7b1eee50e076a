"""Abilities in the shop. They run on the battle engine, with no enemy and a few more effects."""

from sapsim.engine import abilities, codes, events, line, settle
from sapsim.engine import columns as col
from sapsim.engine import layout as at
from sapsim.engine.boards import in_line, read_pet, run_out, stand
from sapsim.engine.hooks import Board
from sapsim.engine.tables import Table
from sapsim.game.dice import Die
from sapsim.game.team import Pet
from sapsim.rules.model import Step, at_level
from sapsim.rules.vocabulary import EFFECTS, TARGETS, TRIGGERS
from sapsim.shop.shelf import Change, Offer


class Counter(Board):
    """A team at the shop's counter during one action, and what that action has brought so far.

    The pets go onto the board only if an ability needs them there, which most actions spare.
    """

    def __init__(self, pets: tuple[Pet, ...], table: Table, die: Die) -> None:
        super().__init__(die, size=0)
        self.table, self.rules = table, table.packs[0]
        self.gold = self.free_rolls = self.summons = 0
        self.changes: list[Change] = []
        self.offers_toy = False
        self.order_matters = False  # whether anything has looked at who stands where
        self._pets = pets
        self._gone = -1
        self._temp: dict[int, tuple[int, int]] = {}
        self._temporary = False
        self._levels: dict[int, int] = {}  # before a step gave experience, by record

    def _record(self, place: int) -> int:
        """The record of the pet that stood at `place` when the action began."""
        if not self:
            self.extend([0] * at.BOARD_SIZE)
            self[at.END], self[at.GHOSTS] = at.PETS, at.SIDE_B
            for index, pet in enumerate(self._pets):
                record = stand(self, self.table, pet, at.SIDE_A, index)
                self._temp[record] = pet.temp_attack, pet.temp_health
                if index == self._gone:
                    self[record + at.HEALTH], self[record + at.STATE] = 0, at.FALLEN
                heard = self.rules.pets[pet.species].triggers
                self.order_matters |= any(TRIGGERS[t].who in ("ahead", "neighbour") for t in heard)
        return at.PETS + place * at.PET_SIZE

    def _heard(self, event: int, places: range) -> bool:
        cells, kind = self.table.cells, self.table.kind
        own = event in (codes.ON_BUY, codes.ON_LEVEL_UP)  # no pet listens for another's
        return any(
            cells[record + col.HEARS] >> event & 1
            for place, pet in enumerate(self._pets)
            if place in places or not own
            for record in (kind("pets", pet.species), kind("perks", pet.perk))
            if record
        )

    def happen(self, event: int, place: int | None = None) -> None:
        """An event for one pet, or for each, with all that follows from it."""
        places = range(len(self._pets)) if place is None else range(place, place + 1)
        if self or self._heard(event, places):
            for index in places:
                events.announce(self, self.table.cells, event, self._record(index))
            if self[at.WAITING]:
                self._settle()

    def _settle(self) -> None:
        what = f"shopping with '{', '.join(map(str, self._pets))}'"
        run_out(settle.step, self, self.table, what)
        while self._levels:
            levels, self._levels = self._levels, {}
            for pet, level in levels.items():
                if self[pet + at.HEALTH] and line.level(self, pet) > level:
                    events.announce(self, self.table.cells, codes.ON_LEVEL_UP, pet)
                    self.reward(self.table.names[self[pet + at.KIND]])
            run_out(settle.step, self, self.table, what)

    def reward(self, species: str) -> None:
        """A pet of this species has gained a level."""
        if self.rules.rewards and self.rules.pets[species].reward:
            self.changes.append(Change("reward"))

    def sell(self, place: int) -> None:
        self._gone = place
        self.happen(codes.ON_SELL, place)

    def feed(self, food: str, place: int) -> None:
        eater = self._record(place)
        abilities.run_step(self, self.table.cells, self.table.foods[food], eater, eater)
        events.announce(self, self.table.cells, codes.ON_EAT, eater)
        if self[at.WAITING] or self._levels or self[eater + at.HEALTH] == 0:
            self._settle()

    def pets(self) -> tuple[Pet, ...]:
        """The team as it now stands."""
        if not self:
            return tuple(pet for place, pet in enumerate(self._pets) if place != self._gone)
        pets = []
        for record in in_line(self, at.SIDE_A):
            pet = read_pet(self, self.table, record)
            attack, health = self._temp.get(record, (0, 0))
            if attack or health:
                attack, health = min(attack, pet.attack), min(health, pet.health - 1)
                pet = pet._replace(temp_attack=attack, temp_health=health)
            pets.append(pet)
        return tuple(pets)

    def note(self, what: int, pet: int, first: int, second: int) -> None:
        if what == codes.NOTE_STEP:
            step, level = self.table.steps[first]
            self._temporary = step.temporary
            self.order_matters |= TARGETS[step.target].pick not in ("all", "random")
            if step.effect == "experience" and self.rules.switches.levels:
                for record in in_line(self, at.SIDE_A):
                    self._levels.setdefault(record, line.level(self, record))
            if step.effect in EFFECTS and EFFECTS[step.effect].shop:
                self._shop_effect(step, level, pet)
        elif what == codes.NOTE_BUFF and self._temporary:
            attack, health = self._temp.get(pet, (0, 0))
            self._temp[pet] = max(attack + first, 0), max(health + second, 0)
        elif what == codes.NOTE_SUMMON:
            self.summons += 1
        elif what == codes.NOTE_TRUMPETS:  # they are gained only in battle
            self[at.SIDE_A + at.TRUMPETS] = 0

    def _shop_effect(self, step: Step, level: int, owner: int) -> None:
        if step.effect == "gold":
            self.gold += at_level(step.amount, level)
        elif step.effect == "free_rolls":
            self.free_rolls += at_level(step.amount, level)
        elif step.effect == "choose_toy":
            self.offers_toy = True
        elif step.effect == "swap_neighbours":
            self._swap_neighbours(owner, at_level(step.max_tier, level))
        elif step.effect in ("stock", "stock_perk"):
            perk = self.table.names.get(self[owner + at.PERK])
            givers = [name for name, food in self.rules.foods.items() if perk and food.perk == perk]
            for name in [at_level(step.food, level)] if step.food else givers[:1]:
                stock = Change("stock", Offer(is_food=True, name=name, price=0))
                self.changes += [stock] * at_level(step.count, level)
        else:
            attack, health = at_level(step.attack, level), at_level(step.health, level)
            self.changes.append(Change(step.effect, attack=attack, health=health))

    def _swap_neighbours(self, owner: int, max_tier: int) -> None:
        self.order_matters = True
        place = self[owner + at.PLACE]
        ahead = [pet for pet in in_line(self, at.SIDE_A) if self[pet + at.PLACE] < place]
        behind = line.first_from(self, at.SIDE_A, place + 1)
        if not ahead or behind == at.NOBODY:
            return
        one, other = ahead[-1], behind
        tier = max(self.table.cells[self[pet + at.KIND] + col.TIER] for pet in (one, other))
        if not 0 < max_tier < tier:
            for stat in (at.ATTACK, at.HEALTH):
                self[one + stat], self[other + stat] = self[other + stat], self[one + stat]
            temp = self._temp
            temp[one], temp[other] = temp.get(other, (0, 0)), temp.get(one, (0, 0))
