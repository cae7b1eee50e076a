"""Seeded random battles over every pet that is modelled, at any level and with any perk."""

from collections import Counter
from functools import cache
from itertools import islice, pairwise

import pytest
from random_battles import faults
from random_teams import WILD, random_teams

from sapsim.errors import SapsimError
from sapsim.evaluate import compiled
from sapsim.evaluate.matchup import book_for
from sapsim.evaluate.positions import LONGEST
from sapsim.formats.notation import read_battle_team
from sapsim.game.refusals import refuse_unmodelled
from sapsim.rules.patches import load_rules, pack_names


@cache
def rules_of(pack):
    return load_rules("0.48", pack, whole=True)


@cache
def with_half_modelled_pets():
    pet, bonus = {"attack": 1, "health": 1, "tier": 4}, {"effect": "buff", "attack": [1]}
    pets = {"newt": pet | {"only": "never"}, "eft": pet | {"ability": bonus | {"trigger": "hurt"}}}
    return load_rules("0.48", "turtle", "own", {"pets": pets, "add": [*pets]}, whole=True)


def some_teams(count, *often):
    rules = rules_of("turtle")
    return list(islice(random_teams(rules, [*rules.pets, *often * 50], WILD, 1), count))


@pytest.mark.parametrize("pack", [*pack_names("0.48"), "any"])
def test_no_battle_fails_and_swapping_sides_swaps_win_and_loss(pack):
    done = Counter()
    assert not list(faults("0.48", pack, count=50, each=2, seed=0, done=done))
    assert done["pairs"] == 100 and done["exact"] > 25 and done["interpreted"]


def test_the_stretches_that_the_sampler_keeps_change_no_figure(monkeypatch):
    rules, teams = rules_of("turtle"), some_teams(30, "spider", "blowfish")
    book, found = book_for(teams, teams, rules, rules), []
    for room in 4 * LONGEST, 10 * LONGEST, compiled.SAMPLER_BYTES:  # for none, some and all
        monkeypatch.setattr(compiled, "SAMPLER_BYTES", room)
        board = compiled.WholeBoard(book)
        tallies = [board.sample(*pair, 300, 1, endings=True) for pair in pairwise(teams)]
        found.append([(tally.fault, tally.value.tolist(), tally.endings) for tally in tallies])
    assert found[0] == found[1] == found[2]
    assert max(len(endings) for *_, endings in found[0]) > 10


def test_a_random_team_is_read_back_as_it_is_written():
    for team in some_teams(20, "parrot"):
        assert read_battle_team(str(team), rules_of("turtle")) == team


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
        ("ant swallowed:fish", "ant has no use for 'swallowed:fish'"),
        ("ant, newt", "newt's ability is missing.*not modelled at all"),
        ("parrot copy:newt", "newt's ability is missing"),
        ("abomination copy:newt", "newt's ability is missing"),
        ("beluga-whale swallowed:newt", "newt's ability is missing"),
        ("eft, tiger L2", "eft's ability is missing.*up to level 1"),
        ("eft, whale L2", "eft's ability is missing.*up to level 1"),
    ],
)
def test_what_is_not_modelled_is_refused_by_name_even_if_it_is_borrowed(team, message):
    rules = with_half_modelled_pets()
    with pytest.raises(SapsimError, match=message):
        refuse_unmodelled(read_battle_team(team, rules), rules)


def test_a_pet_that_an_early_patch_lacks_is_not_taken_for_a_typo():
    with pytest.raises(SapsimError, match=r"has no pet 'whale'\. It is in patch 0\.44 and"):
        read_battle_team("whale", load_rules("0.16"))


def test_a_variants_fields_are_laid_over_a_pet_beyond_turn_1():
    rules = load_rules("0.46", "turtle", "own", {"pets": {"dolphin": {"tier": 1, "attack": 1}}})
    plain = load_rules("0.46", "turtle", whole=True).pets["dolphin"]
    assert "dolphin" in rules.shop_pets
    assert (rules.pets["dolphin"].attack, rules.pets["dolphin"].health) == (1, plain.health)
    with pytest.raises(SapsimError, match="cannot offer ouroboros"):
        load_rules("0.46", "unicorn", "early", {"pets": {"ouroboros": {"tier": 1}}})
