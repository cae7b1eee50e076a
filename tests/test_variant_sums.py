"""The shortcuts must hold for any ability that a variant can write, not only for the game's."""

import random
from contextlib import suppress
from fractions import Fraction

import pytest
from oracle import enumerated, with_pets

from sapsim.battle.exact import exact_odds
from sapsim.engine import columns as col
from sapsim.engine.tables import table_for
from sapsim.errors import SapsimError
from sapsim.evaluate.mixes import against_mix
from sapsim.game.team import Pet, Team
from sapsim.rules import vocabulary
from sapsim.rules.patches import load_rules
from sapsim.text.notation import read_team

LEAPER = {"trigger": "start", "effect": "jump", "target": "front_enemy"}
SHOT = {"effect": "damage", "target": "front_enemy", "amount": 3}
TEACHER = {"trigger": "start", "target": "friend_ahead"}


@pytest.mark.parametrize(
    ("ability", "first", "second"),
    [
        (  # the Mosquito's ability is still needed after the start
            {"trigger": "attacks", "effect": "activate", "target": "friends"},
            "odd 1/3, mosquito 1/1",
            "pig 1/5",
        ),
        (  # and so is the level of a pet that had no use for it
            {"trigger": "faint", "effect": "transform", "pet": "cricket", "target": "friends"},
            "odd 1/1, fish 1/1 L2",
            "pig 1/4",
        ),
        (  # a summon into the enemy's team can also move its owner
            {"trigger": "start", "effect": "summon", "pet": "bee", "place": "enemy_front"}
            | {"first_place": True},
            "odd 1/2",
            "odd 3/1",
        ),
    ],
)
def test_nothing_is_forgotten_that_a_variants_ability_can_bring_out(ability, first, second):
    changes = {"pets": {"odd": {"attack": 1, "health": 1, "ability": ability}}, "add": ["odd"]}
    rules = load_rules("0.16", "turtle", "x", changes)
    teams = read_team(first, rules), read_team(second, rules)
    assert exact_odds(*teams, rules)[:3] == enumerated(rules, *teams)[:3] == (1, 0, 0)


@pytest.mark.parametrize(
    ("odd", "other", "first", "second"),
    [
        (  # a level-up gives back the use of a shot that is already on its way
            SHOT | {"trigger": "attacks", "uses": 1},
            TEACHER | {"effect": "experience", "amount": 2},
            "odd 1/3, other 1/1",
            "leaper 2/12",
        ),
        (  # the pet that pays for the shot is no longer the one that aimed it
            SHOT | {"trigger": "start", "uses": 1},
            TEACHER | {"effect": "transform", "pet": "fan-mussel"},
            "odd 1/3, other 2/1",
            "saola 1/10",
        ),
        (  # two jumps queue a single use twice, which doubles its weight in a tie
            SHOT | {"trigger": "enemy_attacks", "amount": 2, "uses": 1},
            {"trigger": "enemy_attacks", "effect": "buff", "health": 2, "uses": 1},
            "other 1/2, 2x leaper 1/1",
            "odd 1/3",
        ),
        (  # a perk that watches the enemy arrives in mid-round
            {"trigger": "before_attack", "effect": "perk", "perk": "spy"},
            LEAPER,
            "odd 1/2",
            "saola 1/2",
        ),
    ],
)
def test_what_happens_while_an_ability_waits_is_not_lost(odd, other, first, second):
    spy = {"ability": {"trigger": "enemy_hurt", "effect": "buff", "health": 3}}
    rules = with_pets({"odd": odd, "other": other, "leaper": LEAPER}, perks={"spy": spy})
    teams = read_team(first, rules), read_team(second, rules)
    assert exact_odds(*teams, rules)[:3] == enumerated(rules, *teams)[:3]


def test_many_signals_do_not_crowd_the_board():
    odd = SHOT | {"trigger": "anyone_attacks", "amount": 1}
    rules = with_pets({"odd": odd, "leaper": LEAPER}, switches={"random_ties": False})
    teams = read_team("5x leaper 1/9", rules), read_team("5x odd 1/9", rules)
    assert exact_odds(*teams, rules)[:3] == enumerated(rules, *teams)[:3] == (0, 0, 1)


def test_a_form_does_not_act_again_when_it_meets_a_toy():
    odd = {"trigger": ["before_battle", "hurt"], "effect": "buff", "attack": 2}
    rules = with_pets({"odd": odd}, "unicorn")
    teams = [read_team(text, rules) for text in ("odd 1/1", "baku 1/5 [crystal-ball]")]
    _, (loss, _) = against_mix(teams, rules, dict.fromkeys(teams, 1), rules)
    assert loss == enumerated(rules, *teams)[2] / 2 == 1 / 2


def test_counted_outcomes_are_not_veiled():
    rules = load_rules("0.46", "danger", "x", {"switches": {"count_outcomes": True}})
    teams = read_team("ili-pika 2/3, iriomote-cat", rules), read_team("malay-tapir 2/5", rules)
    assert exact_odds(*teams, rules).win == enumerated(rules, *teams)[0] == Fraction(11, 12)


def test_counting_every_second_attack_favours_a_side():
    odd = {"trigger": "anyone_attacks", "every": 2, "effect": "damage", "target": "it", "amount": 5}
    rules = with_pets({"odd": odd})
    teams = read_team("odd 1/3", rules), read_team("saola 1/3", rules)
    assert exact_odds(*teams, rules).win == exact_odds(*teams[::-1], rules).win == 1
    assert not table_for(rules).cells[col.SYMMETRIC]


def random_ability(rng):
    """Any battle trigger, target and effect. The loader may yet refuse the whole."""
    triggers = [name for name in vocabulary.TRIGGERS if name not in vocabulary.SHOP_TRIGGERS]
    name, effect = rng.choice([item for item in vocabulary.EFFECTS.items() if not item[1].shop])
    values = {"perk": rng.choice(["egg", "toasty", "weak"]), "pet": rng.choice(["bee", "ant"])}
    ability = {field: values.get(field) or rng.randint(1, 2) for field in effect.needs}
    ability |= {"target": rng.choice([*vocabulary.TARGETS])} if effect.aimed else {}
    trigger = rng.choice([*triggers, *["start", "before_attack", "faint"] * 5])
    return ability | {"effect": name, "trigger": trigger, "uses": rng.randint(1, 2)}


@pytest.mark.parametrize("seed", range(12))
def test_sums_under_random_abilities_equal_plain_enumeration(seed):
    rng, rules, checked = random.Random(seed), None, 0
    while rules is None:
        abilities = {name: random_ability(rng) for name in ("odd", "other", "third")}
        with suppress(SapsimError):
            rules = with_pets(abilities | {"leaper": LEAPER})
    names = [*abilities, *abilities, "leaper", "leaper", "mosquito", "volcano-snail", "ili-pika"]
    while checked < 15:
        teams = [
            Team(tuple(Pet(name, 2, rng.randint(1, 4)) for name in rng.choices(names, k=size)))
            for size in (2, 3)
        ]
        if plain := enumerated(rules, *teams, limit=60):
            assert exact_odds(*teams, rules)[:3] == plain[:3], (abilities, *map(str, teams))
            checked += 1
