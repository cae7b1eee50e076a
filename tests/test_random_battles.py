"""Seeded random battles over every pet that is modelled, at any level and with any perk."""

import os
import random
from contextlib import suppress
from functools import cache

import pytest

from sapsim.errors import SapsimError
from sapsim.evaluate.compiled import LOSS, TOTAL, WIN, WholeBoard
from sapsim.evaluate.matchup import book_for
from sapsim.game.refusals import refuse_unmodelled
from sapsim.game.team import Pet, Team
from sapsim.rules.patches import load_rules, pack_names
from sapsim.text.notation import read_battle_team

TEAMS = int(os.environ.get("SAPSIM_TEAMS", "120"))  # for each pack; more for a deep check
SAMPLES = 100  # of each battle
WORK = 5_000  # a battle that takes more to add up is only sampled


@cache
def rules_of(pack):
    return load_rules("0.48", pack, whole=True)


def random_pet(rules, species, rng):
    most = rng.choice([4, 12, 50])
    return Pet(
        species,
        attack=rng.randint(0, most),
        health=rng.randint(1, most),
        xp=rng.randint(0, 5),
        perk=rng.choice(["", rng.choice([*rules.perks])]),
        mana=rng.choice([0] * 9 + [most]),
        copied=(rng.choice([*rules.pets]),) if rules.pets[species].copies else (),
    )


def random_team(rules, names, rng):
    """Pets are added one by one, and those that would be refused are passed over."""
    toy = rng.choice(["", "", "", *rules.toys])
    team, size = Team(toy=toy, rolls=rng.randint(0, 3)), rng.choice([2, 3, 4, 5, 5])
    while len(team.pets) < size:
        larger = team._replace(pets=(*team.pets, random_pet(rules, rng.choice(names), rng)))
        with suppress(SapsimError):
            refuse_unmodelled(larger, rules, guest=True)
            team = larger
    return team


@pytest.mark.parametrize("pack", pack_names("0.48"))
def test_no_battle_fails_and_swapping_sides_swaps_win_and_loss(pack):
    rules, rng = rules_of(pack), random.Random(pack)
    own = [name for pool, names in rules.pools.items() if "tier-" in pool[:5] for name in names]
    names = [*rules.pets, *own * 3]
    teams = [random_team(rules, names, rng) for _ in range(TEAMS)]
    board, exact = WholeBoard(book_for(teams, teams, rules, rules)), 0
    for seed, (first, second) in enumerate(zip(teams, teams[1:] + teams[:1], strict=True), 1):
        pair = f"{first} against {second}"
        assert not board.sample(first, second, SAMPLES, seed, False).fault, pair
        one, other = board.enumerate(first, second, WORK), board.enumerate(second, first, WORK)
        if not (one.fault or other.fault):
            assert one.value[TOTAL] == pytest.approx(1), pair
            swapped = other.value[[LOSS, WIN]]
            assert one.value[[WIN, LOSS]] == pytest.approx(swapped, abs=1e-9), pair
            exact += 1
    assert exact > TEAMS / 2


def test_a_random_team_is_read_back_as_it_is_written():
    rules, rng = rules_of("turtle"), random.Random(1)
    for _ in range(20):
        team = random_team(rules, [*rules.pets, *["parrot"] * 50], rng)
        assert read_battle_team(str(team), rules) == team


@pytest.mark.parametrize("patch", ["0.46", "0.48"])
def test_every_turtle_pet_fights_at_every_level_in_company(patch):
    rules = load_rules(patch, "turtle", whole=True)
    pack = [name for tier in range(1, 7) for name in rules.pools[f"tier-{tier}"]]
    assert len(set(pack)) == 60
    for name in pack:
        text = f"{name} L3 mushroom mana1, tiger L3, whale L3, parrot L3 copy:{name}"
        refuse_unmodelled(read_battle_team(text, rules), rules, guest=True)


@pytest.mark.parametrize(
    ("team", "message"),
    [
        ("ant copy:deer", "ant cannot copy an ability. Pets that can: .*parrot"),
        ("parrot copy:deer copy:ant", "copies one ability"),
        ("parrot copy:dear", "Did you mean 'deer'"),
        ("parrot copy:dove, ant", "dove's ability is missing"),
        ("ant, kitsune", "kitsune's ability is missing.*not modelled at all"),
        ("parrot copy:kitsune", "kitsune's ability is missing"),
        ("abomination copy:ant", "abomination's ability is missing"),
        ("beluga-whale swallowed:ant", "beluga-whale's ability is missing"),
        ("ant battles5", "ant has no use for 'battles5'"),
        ("ant pancakes", "pancakes's ability is missing"),
        ("frost-wolf, tiger L2", "frost-wolf's ability is missing.*up to level 1"),
        ("frost-wolf, whale L2", "frost-wolf's ability is missing.*up to level 1"),
    ],
)
def test_what_is_not_modelled_is_refused_by_name_even_if_it_is_borrowed(team, message):
    with pytest.raises(SapsimError, match=message):
        refuse_unmodelled(read_battle_team(team, rules_of("turtle")), rules_of("turtle"))


def test_a_pet_that_an_early_patch_lacks_is_not_taken_for_a_typo():
    with pytest.raises(SapsimError, match=r"has no pet 'whale'\. It is in patch 0\.46 and"):
        read_battle_team("whale", load_rules("0.16"))


def test_a_variant_may_give_a_new_pet_the_name_of_one_beyond_turn_1():
    ability = {"trigger": "start", "effect": "buff", "attack": 1}
    pets = {name: {"attack": 1, "health": 2, "ability": ability} for name in ("tiger", "kitsune")}
    rules = load_rules("0.46", "turtle", "own", {"pets": pets, "add": [*pets]})
    assert {*pets} <= {*rules.shop_pets} and rules.pets["tiger"] == rules.pets["kitsune"]
    with pytest.raises(SapsimError, match="cannot offer kitsune"):
        load_rules("0.46", "unicorn", "early", {"pets": {"kitsune": {"tier": 1}}})
