"""The exact odds against those of an independent model, on seeded random teams."""

import random
from collections import Counter
from fractions import Fraction
from itertools import islice

import pytest
from oracle import exact_odds
from plain_model import ArticleBattle, Battle

from sapsim.evaluate.compiled import RUNS, WholeBoard
from sapsim.game.dice import outcomes
from sapsim.game.encoding import codebook_for
from sapsim.game.team import Pet, Team
from sapsim.rules.model import LEVEL_XP
from sapsim.rules.patches import load_rules

pytestmark = pytest.mark.slow

PAIRS = 150
MOST_RUNS = 150  # the plain model merges nothing, so the few pairs with more runs are left out

TIER_1 = "ant ant cricket cricket mosquito pig fish"
TIER_2 = "flamingo hedgehog peacock rat sheep"
SPECIES = {
    ("article", "turtle"): f"{TIER_1} horse mosquito",
    ("0.15", "turtle"): f"{TIER_1} {TIER_2} horse dodo badger blowfish swan",
    ("0.16", "turtle"): f"{TIER_1} {TIER_2} horse dodo badger blowfish shrimp",
    ("0.15", "puppy"): f"{TIER_1} {TIER_2} bat blowfish ladybug tabby-cat",
    ("0.16", "puppy"): f"{TIER_1} {TIER_2} bat blowfish bluebird beetle",
    ("0.46", "turtle"): f"{TIER_1} {TIER_2} horse dodo badger pigeon",
}


def random_pair(luck, patch, pack):
    def pet(name):
        most = luck.choice([2, 3, 3, 6, 6, 50])
        level = 1 if patch == "article" or name in ("dodo", "spider") else luck.choice([1, 1, 2, 3])
        perk = "honey" if name != "spider" and luck.random() < 0.25 else ""
        return name, luck.randint(luck.random() > 0.1, most), luck.randint(1, most), level, perk

    first, second = (
        luck.choices(SPECIES[patch, pack].split(), k=luck.choice([1, 2, 3, 4, 5, 5])) for _ in "ab"
    )
    if patch != "article" and "rat" not in second and luck.random() < 0.2:
        first = ["spider"]  # alone, since the model takes most of its summons for idle
    return [list(map(pet, first)), list(map(pet, second))]


def as_team(pets):
    return Team(tuple(Pet(*pet[:3], xp=LEVEL_XP[pet[3] - 1], perk=pet[4]) for pet in pets))


@pytest.mark.parametrize(("patch", "pack"), SPECIES)
def test_exact_odds_equal_the_plain_models(patch, pack):
    rules, luck = load_rules(patch, pack), random.Random(patch + pack)
    model = ArticleBattle if patch == "article" else Battle
    compared = 0
    for _ in range(PAIRS):
        pair = random_pair(luck, patch, pack)
        every_run = outcomes(lambda die, pair=pair: model(patch, pack, *pair, die).run())
        runs = list(islice(every_run, MOST_RUNS + 1))
        if len(runs) > MOST_RUNS:
            continue
        chances = Counter()
        for result, chance in runs:
            chances[result] += Fraction(1, len(runs)) if patch == "article" else chance
        first, second = map(as_team, pair)
        odds = exact_odds(first, second, rules)
        assert odds == (chances[1], chances[0], chances[-1]), f"{first} against {second}"
        if patch == "article":
            counted = WholeBoard(codebook_for(rules)).enumerate(first, second).value[RUNS]
            assert counted == len(runs), f"{first} against {second}"
        compared += 1
    assert compared > 0.8 * PAIRS
