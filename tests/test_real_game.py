"""Battles whose results come from the real game, or from the best study of it."""

import pytest

import sapsim

# Worked out from the rules of github.com/jaymzhun/SAP-Sandbox. Each shows one rule on which it and
# SAP-Calculator differ.
STUDIED = [
    ("star", "firefly, firefly 3/1", "star", "frog, mouse", (0, 1, 0)),
    ("unicorn", "sneaky-egg, tsuchinoko", "turtle", "ant, fish", (0, 1, 0)),
    ("unicorn", "sneaky-egg [crystal-ball]", "unicorn", "sneaky-egg", (0, 1, 0)),
    ("danger", "african-wild-dog", "puppy", "beetle", (0, 1, 0)),
    ("danger", "ili-pika, african-wild-dog", "puppy", "gecko, gecko egg", (0, 0, 1)),
    ("danger", "ethiopian-wolf, fan-mussel", "turtle", "ant, cricket", (0, 0, 1)),
    ("star", "hummingbird, pheasant, mouse", "star", "firefly, marmoset", (0.5, 0, 0.5)),
    ("danger", "2x african-wild-dog, malay-tapir", "unicorn", "3x tsuchinoko", (0, 1, 0)),
    ("star", "chihuahua", "star", "pheasant, _, firefly", (0, 0, 1)),
    ("golden", "goose, goose", "golden", "groundhog, groundhog", (1, 0, 0)),
]

# Two recorded draws, from github.com/lgtyqz/sap-battle-engine-bug-squisher.
DRAWS = [
    (
        "unicorn",
        "leafling 3/2, pengobble 1/4, alchemedes 3/2 [rolls 1, summons 3, spent 10]",
        "star",
        "marmoset 2/3, firefly 3/2, _, _, firefly 3/2 [rolls 1, summons 3, spent 10]",
    ),
    (
        "unicorn",
        "sneaky-egg 1/4, tsuchinoko 2/1, tsuchinoko 2/1, barghest 2/3, barghest 2/3 [rolls 4]",
        "turtle",
        "otter 1/4, cricket 1/3, duck 2/2, cricket 2/4 xp1, ant 2/3 [rolls 1, summons 2, spent 10]",
    ),
]


@pytest.mark.parametrize("patch", ["0.46", "0.48"])
@pytest.mark.parametrize(("pack", "a", "pack_b", "b", "expected"), STUDIED)
def test_a_rule_of_the_study(patch, pack, a, pack_b, b, expected):
    odds = sapsim.fight(a, b, patch, pack, pack_b)
    assert odds.exact and (odds.win, odds.draw, odds.loss) == expected


@pytest.mark.parametrize("patch", ["0.46", "0.48"])
@pytest.mark.parametrize(("pack", "a", "pack_b", "b"), DRAWS)
def test_a_recorded_draw_can_happen(patch, pack, a, pack_b, b):
    assert sapsim.fight(a, b, patch, pack, pack_b).draw > 0
