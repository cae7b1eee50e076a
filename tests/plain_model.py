"""A second, plain reading of the battle rules in docs/rules.md. It shares only the die with sapsim.

It knows the Turtle pack of every patch and the Puppy pack of 2022, with each pet written out by
name, and takes no shortcut.
"""

from dataclasses import dataclass
from itertools import combinations

SPIDER_POOLS = {
    ("2022", "turtle"): "badger blowfish sheep" + " idle" * 8,
    ("2022", "puppy"): "blowfish sheep" + " idle" * 9,
    ("current", "turtle"): "badger sheep" + " idle" * 8,
}
CLASSES = {
    "2022": {"start": 0, "faint": 1, "summon": 1, "hurt": 2, "honey": 3},
    "current": {"start": 0, "hurt": 1, "faint": 2, "summon": 3, "honey": 4},
}


@dataclass(eq=False)
class Animal:
    name: str
    attack: int
    health: int
    level: int = 1
    perk: str = ""
    times_hurt: int = 0

    def gain(self, attack, health):
        self.attack, self.health = min(self.attack + attack, 50), min(self.health + health, 50)


def living(pets):
    return [pet for pet in pets if pet.health > 0]


class Battle:
    """The game's rules. A fallen pet stays in its list until the board has settled."""

    def __init__(self, patch, pack, first, second, die):
        self.patch, self.pack, self.die = patch, pack, die
        self.era = "current" if patch == "0.46" else "2022"
        self.sides = [[Animal(*pet) for pet in team] for team in (first, second)]
        self.waiting = []

    def own(self, pet):
        return self.sides[pet not in self.sides[0]]

    def other(self, pet):
        return self.sides[pet in self.sides[0]]

    def ahead(self, pet):
        return living(self.own(pet)[: self.own(pet).index(pet)])[::-1]

    def behind(self, pet):
        return living(self.own(pet)[self.own(pet).index(pet) + 1 :])

    def some(self, pets, count=1):
        ways = list(combinations(pets, min(count, len(pets))))
        return ways[self.die.roll(len(ways))]

    def wait(self, kind, pet):
        self.waiting.append(((CLASSES[self.era][kind], -pet.attack), kind, pet))

    def damage(self, pet, amount):
        if amount == 0:
            return
        pet.health = max(pet.health - amount - 3 * (pet.perk == "weak"), 0)
        if pet.name in ("peacock", "blowfish"):
            self.wait("hurt", pet)
        if pet.health == 0 and pet.name in ("ant", "flamingo", "hedgehog", "badger"):
            self.wait("faint", pet)
        if pet.health == 0 and pet.name in ("cricket", "rat", "spider", "sheep"):
            self.wait("summon", pet)
        if pet.health == 0 and pet.perk == "honey":
            self.wait("honey", pet)

    def horses(self, side):
        return [pet for pet in living(side) if pet.name == "horse"]

    def bring(self, fallen, name, attack, health):
        side = self.own(fallen)
        if len(living(side)) < 5:
            pet = Animal(name, attack, health)
            pet.gain(sum(horse.level for horse in self.horses(side)), 0)
            side.insert(side.index(fallen) + 1, pet)

    def start(self, pet):
        enemies = living(self.other(pet))
        if pet.name == "mosquito":
            for enemy in self.some(enemies, pet.level):
                self.damage(enemy, 1)
        elif pet.name == "bat":
            for enemy in self.some([enemy for enemy in enemies if enemy.perk != "weak"], pet.level):
                enemy.perk = "weak"
        else:
            for friend in self.ahead(pet)[:1]:
                friend.gain(pet.attack // 2, 0)

    def hurt(self, pet):
        if pet.health == 0:  # on a killing blow, only Peacock's gain could fire, and it is lost
            return
        pet.times_hurt += 1
        if pet.name == "blowfish":
            for enemy in self.some(living(self.other(pet))):
                self.damage(enemy, 2 * pet.level)
        elif self.patch != "0.16":
            pet.gain((2 if self.patch == "0.15" else 3) * pet.level, 0)
        elif pet.times_hurt <= pet.level:
            pet.gain(max(pet.attack // 2, 1), 0)

    def faint(self, pet):
        old = self.era == "2022"
        if pet.name == "ant":
            for friend in self.some(living(self.own(pet))):
                friend.gain((2 if old else 1) * pet.level, pet.level)
        elif pet.name == "flamingo":
            for friend in self.behind(pet)[:2]:
                friend.gain(pet.level, pet.level)
        elif pet.name == "hedgehog":
            for victim in living(self.sides[0] + self.sides[1]):
                self.damage(victim, 2 * pet.level)
        else:
            for victim in (self.ahead(pet) + living(self.other(pet)))[:1] + self.behind(pet)[:1]:
                self.damage(victim, pet.attack * pet.level // (1 if old else 2))

    def summon(self, pet):
        if pet.name == "cricket":
            self.bring(pet, "zombie", pet.level, pet.level)
        elif pet.name == "sheep":
            for _ in range(2):
                self.bring(pet, "ram", 2 * pet.level, 2 * pet.level)
        elif pet.name == "spider":
            self.bring(pet, *self.some(SPIDER_POOLS[self.era, self.pack].split()), 2, 2)
        else:
            for _ in range(pet.level if self.era == "current" else 1):
                if len(living(self.other(pet))) < 5:
                    place = len(self.other(pet)) if self.patch == "0.15" else 0
                    self.other(pet).insert(place, Animal("dirty rat", 1, 1))

    def honey(self, pet):
        self.bring(pet, "bee", 1, 1)

    def settle(self):
        while self.waiting:
            first = min(turn for turn, _, _ in self.waiting)
            (entry,) = self.some([entry for entry in self.waiting if entry[0] == first])
            self.waiting.remove(entry)
            getattr(self, entry[1])(entry[2])
        self.sides = [living(side) for side in self.sides]

    def begin(self):
        for pet in self.sides[0] + self.sides[1]:
            if pet.name in ("mosquito", "bat", "dodo"):
                self.wait("start", pet)

    def run(self):
        """1 if the first team wins, -1 if it loses, or 0."""
        self.begin()
        self.settle()
        while all(self.sides):
            one, other = self.sides[0][0], self.sides[1][0]
            if one.attack == other.attack == 0:
                return 0
            self.damage(one, other.attack)
            self.damage(other, one.attack)
            self.settle()
        return bool(self.sides[0]) - bool(self.sides[1])


class ArticleBattle(Battle):
    """The article's rules. A pet at 0 health counts as there until its faint is handled."""

    def damage(self, pet, amount):
        pet.health = max(pet.health - amount, 0)

    def horses(self, side):
        return [pet for pet in side if pet.name == "horse"]

    def begin(self):
        for pet in self.sides[0] + self.sides[1]:
            for enemy in self.some(self.other(pet)) if pet.name == "mosquito" else ():
                self.damage(enemy, 1)

    def settle(self):
        for side in self.sides:
            while pet := next((pet for pet in side if pet.health == 0), None):
                if pet.name == "ant":
                    for friend in self.some([friend for friend in side if friend is not pet]):
                        friend.gain(2, 1)
                name, pet.name = pet.name, "gone"  # a Horse does not buff its own bee
                if name == "cricket":
                    self.bring(pet, "zombie", 1, 1)
                if pet.perk == "honey":
                    self.honey(pet)
                side.remove(pet)
