"""The pets of weekly and custom packs."""

import pytest
from test_abilities import cases, check, open_rules
from weekly_cases import BATTLES, CHANGED

import sapsim
from sapsim.errors import SapsimError
from sapsim.rules.patches import load_rules


@pytest.mark.parametrize(("patch", "case", "results"), cases({"0.48": BATTLES}) + cases(CHANGED))
def test_case(patch, case, results):
    check(open_rules(patch, "turtle"), case, results)


def test_no_other_pet_of_these_cases_differs_between_the_patches():
    old, new = (open_rules(patch, "turtle").pets for patch in CHANGED)
    assert {case[0] for case in BATTLES if old.get(case[0]) != new.get(case[0])} == {"maltese"}


@pytest.mark.parametrize("patch", CHANGED)
def test_no_pet_is_limited_in_battle(patch):
    pets = open_rules(patch, "any").pets
    assert len([name for name, pet in pets.items() if not pet.token]) == 536
    assert {limit for pet in pets.values() for limit in pet.only} <= {"battle", "alone_in_shop"}


def test_tanystropheus_takes_experience_in_a_pack_without_level_pets(tmp_path):
    patch = tmp_path / "week.yaml"
    patch.write_text('base: "0.48"\npacks: {week: {pets: [ant, tanystropheus], foods: [apple]}}')
    odds = sapsim.fight("tanystropheus 1/1 L2", "pig 9/9 L3", patch, "week")
    assert [ending.survivors for ending in odds.endings] == ["pig 7/6 L2 xp3"]
    odds = sapsim.fight("tanystropheus 1/1 L2", "pig 9/9", patch, "week")
    assert [ending.survivors for ending in odds.endings] == ["pig 7/6"]


@pytest.mark.parametrize(
    ("ability", "message"),
    [
        ({"fed": True, "meal": "corncobb"}, "Did you mean 'corncob'"),
        ({"trigger": "eats", "when": 'meal == "aple"'}, "Did you mean 'apple'"),
        ({"when": 'size("tier-9")'}, "tier-9"),
        ({"when": "size(friends)"}, "write it like size"),
    ],
)
def test_a_slip_in_a_meal_or_a_pool_is_named(ability, message):
    ability = {"trigger": "start", "effect": "buff", "attack": 1, **ability}
    with pytest.raises(SapsimError, match=message):
        load_rules("0.48", "turtle", "own", {"pets": {"ant": {"ability": ability}}})
