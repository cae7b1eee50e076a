"""Abilities drawn from the vocabulary's own tables and the model's own fields.

Nothing here names a trigger, target or effect, so a new word or field is drawn with no edit.
"""

from contextlib import suppress

from msgspec import inspect

from sapsim.errors import SapsimError
from sapsim.evaluate.factored import declarations
from sapsim.game.team import Pet, Team
from sapsim.rules import vocabulary
from sapsim.rules.changes import SECTIONS
from sapsim.rules.checks import check_entry
from sapsim.rules.model import Ability, Step, Switches
from sapsim.rules.patches import first_turn_rules, load_rules
from sapsim.rules.reading import convert
from sapsim.rules.slips import check_given

PETS = ["bee", "ant", "odd-b", "mosquito", "few"]  # the last is a pool
PERKS = ["egg", "weak", "honey", "walnut", "odd-perk"]
DRAWN = ("pet", "perk")  # which `like` stands in for
ODD = ["odd-a", "odd-b", "odd-c"]
USUAL = ["otter", "otter", "ant", "mosquito", "african-wild-dog", "goose", "cricket"]
# For each field that is only ever a formula. Together they use every kind of operation.
FORMULAS = [
    *("target.attack % 2", "-target.health", "1 + random(2)", "count(enemies, pet.attack > 1)"),
    *("it.hurts + attacks", 'not target.perk == "egg"', "max(other.health, result)"),
    *('kinds(everyone, pet.species) if species in "few" else sum(line, pet.level) / 2',),
]
SHOP_FIELDS = ("food", "toy", "choices")
TYPES = {field.name: field.type for field in inspect.type_info(Ability).fields}


def battle_words():
    """Each (field, word) that can act in a battle. A field that takes no word has None."""
    shop = vocabulary.SHOP_TRIGGERS | {name for name, e in vocabulary.EFFECTS.items() if e.shop}
    shop |= vocabulary.OFFER_TARGETS.keys()
    words = [(field, word) for field, table in vocabulary.WORDS.items() for word in table]
    shop |= {*vocabulary.MEMORIES, "breaks"}  # which no pet can have
    plain = [(field, None) for field in TYPES if field not in (*vocabulary.WORDS, *SHOP_FIELDS)]
    return [(field, word) for field, word in words if word not in shop] + plain


def is_declared(field, word=None):
    """Other words turn the shortcuts off, so each is drawn only where it is the one on trial."""
    if field in declarations.WORDS:
        return word is None or word in declarations.WORDS[field]
    return field in declarations.FIELDS


def _is_usable(field):
    """Whether a field can be given with the shortcuts left on."""
    return field in declarations.WORDS or field in declarations.FIELDS


def _number(kind, rng):
    """A small value of a field's type, and now and then one for each level."""
    options = kind.types if isinstance(kind, inspect.UnionType) else [kind]
    if isinstance(kind, inspect.BoolType):
        return True
    if any(isinstance(option, inspect.VarTupleType) for option in options) and rng.random() < 0.4:
        return [1, 2, 3]
    limits = next(option for option in options if isinstance(option, inspect.IntType))
    return rng.choice([1, 2, 2, 3] + ([-1] if limits.ge < 0 else []))


def _value(field, rng):
    if field in vocabulary.WORDS:
        choices = [
            word for name, word in battle_words() if name == field and is_declared(name, word)
        ]
        common = [word for word in ("start", "faint", "before_attack") if word in choices]
        return rng.choice(choices + common * 5 or [*vocabulary.WORDS[field]])
    if field == "then":
        return [_step(rng, {})]
    if field in ("provided", "where", "by"):
        return rng.choice(FORMULAS)
    if field == "meal":
        return "apple"
    if field in ("perk", "holding"):
        return rng.choice(PERKS)
    if field in ("pet", "ignores", "becomes"):
        return rng.choice(PETS if field == "pet" else PETS[:-1])
    return _number(TYPES[field], rng)


def _step(rng, given):
    takers = [n for n, e in vocabulary.EFFECTS.items() if given.keys() & {*e.needs, *e.may}]
    new = takers and not all(map(_is_usable, given.keys() - {"effect"}))
    step = {"effect": rng.choice(takers) if new else _value("effect", rng)} | given
    effect = vocabulary.EFFECTS[step["effect"]]
    chances = dict.fromkeys((*effect.may, "per"), 0.3) | dict.fromkeys(effect.needs, 1)
    if effect.aimed:
        chances = dict.fromkeys(vocabulary.AIM_FIELDS, 0.08) | chances | {"target": 0.85}
    chances = {name: p for name, p in chances.items() if name not in SHOP_FIELDS}
    chances |= {"pet": 1} if "pet" in chances else {}
    chances = {name: p for name, p in chances.items() if p == 1 or _is_usable(name)}
    chances = {name: p for name, p in chances.items() if "like" not in given or name not in DRAWN}
    step = {name: _value(name, rng) for name, p in chances.items() if rng.random() < p} | step
    return step | {"pet": "golden-retriever"} if step["effect"] == "trumpets" else step


def sized_effects():
    """The effects in battle whose size a step gives."""
    for name, effect in vocabulary.EFFECTS.items():
        if is_declared("effect", name) and {"attack", "amount"} & {*effect.needs, *effect.may}:
            yield name


def random_ability(rng, given, plain=False):
    """A `plain` one has few strings attached, so that the `given` word is likely to show."""
    own = [field for field in TYPES if field not in Step.__struct_fields__ and _is_usable(field)]
    chances = dict.fromkeys(own, 0.15) | {"trigger": 1, "uses": 0.7, "then": 0.25}
    if plain:
        chances = {"trigger": 1, "uses": 0.7}
        given = {"effect": rng.choice([*sized_effects()])} | given
    return {name: _value(name, rng) for name, p in chances.items() if rng.random() < p} | _step(
        rng, given
    )


def _accepted(section, entry):
    """`entry()`, drawn again until the loader takes it."""
    for _ in range(5000):
        with suppress(SapsimError):
            check_given(drawn := entry(), drawn, "")
            check_entry(section, convert(drawn, SECTIONS[section], ""), "")
            return drawn
    raise AssertionError("the loader takes no ability with this word")


def random_rules(rng, field, word):
    """Rules in which the pet `odd-a` has this word, and other pets and a perk have any."""

    def pet(chosen):
        given = {field: word or _value(field, rng)} if chosen else {}
        also = [random_ability(rng, {})] if rng.random() < 0.15 else []
        stats = {"attack": 2, "health": 2, "tier": rng.randint(1, 4)}
        return stats | {
            "ability": random_ability(rng, given, chosen and rng.random() < 0.6),
            "also": also,
        }

    pets = {name: _accepted("pets", lambda n=name: pet(n == ODD[0])) for name in ODD}
    perk = _accepted("perks", lambda: {"ability": random_ability(rng, {})})
    patch = first_turn_rules("0.46", "turtle").switches
    flipped = (name for name in Switches.__struct_fields__ if rng.random() < 0.06)
    changes = {
        "pets": pets,
        "perks": {"odd-perk": perk},
        "pools": {"few": ["ant", "cricket", "ethiopian-wolf", "odd-c"]},
        "switches": {name: not getattr(patch, name) for name in flipped},
        "add": ODD,
    }
    return load_rules("0.46", "turtle", "odd", changes, whole=True)


def random_side(rng):
    pets = tuple(
        Pet(
            rng.choice([ODD[0]] * 2 + ODD if rng.random() < 0.6 else USUAL),
            attack=rng.choice([1, 2, 2, 3]),
            health=rng.randint(1, 4),
            xp=rng.choice([0, 0, 1, 2, 5]),
            perk=rng.choice(PERKS) if rng.random() < 0.2 else "",
            mana=2 * (rng.random() < 0.1),
        )
        for _ in range(rng.randint(1, 3))
    )
    toy = "crystal-ball" if rng.random() < 0.1 else ""
    back, gaps = rng.random() < 0.1, (2,) if len(pets) > 2 and rng.random() < 0.3 else ()
    return Team(pets, toy, rng.randint(0, 2), rng.randint(0, 1), back, gaps)
