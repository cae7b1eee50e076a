"""Rules that the replays of 0.44 and 0.45 settled. Each case is made up to show one of them."""

# ruff: noqa: E501
# fmt: off

import pytest
from test_abilities import check, open_rules

import sapsim

# (rule, team A, team B, rounds fought, "A | B" afterwards), as in `ability_cases`.
CASES = [
    ("a fainting Dove sets off its own Strawberry too", "dove strawberry, x 1/1", "x 9/9", 1, "x 3/3 | x 9/6"),
    ("Dove's Strawberries all go to the rear friend", "dove, x 1/1, x 1/1 strawberry", "x 9/9", 1, "x 1/1, x 2/2 strawberry | x 9/6"),
    ("Salamander counts a friend that has just fainted", "duck 1/1, salamander 1/9", "dolphin", 0, "salamander 2/10 | dolphin 4/3"),
    ("Thunderbird falls back on the one friend ahead", "x 1/1, thunderbird", "x 1/1", 0, "x 1/1 mana3, thunderbird 2/3 | x 1/1"),
    ("Thunderbird in front gives nothing", "thunderbird, x 1/1", "x 1/1", 0, "thunderbird 2/3, x 1/1 | x 1/1"),
    ("Pied Tamarin spends its trumpet with no enemy left", "groundhog 1/1, pied-tamarin, x 1/1", "x 9/1, x 9/2", 2, "x 1/1 | empty"),
    ("Roadrunner passes over a Strawberry", "x 1/1 garlic, x 1/1 strawberry, roadrunner", "x 1/1", 0, "x 3/1 strawberry, x 1/1 strawberry, roadrunner 4/1 | x 1/1"),
    ("Toucan reaches no further after a round without an attack", "toucan 4/9 lemon, x 1/1, x 1/1", "x 1/1 chocolate-cake, x 1/1", 2, "toucan 4/9 lemon, x 1/1 lemon, x 1/1 | empty"),
    ("Blue-footed Booby does not pass over a Melon Slice", "nyala 1/1, blue-footed-booby 1/1, x 1/1 melon-slice, x 1/1", "x 1/2", 2, "x 1/1 melon-slice, x 1/1 | empty"),
    ("an empty front is noticed when an enemy leaves", "x 5/9, spider-crab, drop-bear", "x 1/1, x 1/9", 1, "drop-bear 2/2, spider-crab 1/5, x 5/12 | x 1/6"),
    ("a Silly Spider Crab sends an enemy to its front", "x 1/9, spider-crab silly", "x 1/20, x 2/20", 1, "x 1/8, spider-crab 1/5 silly | x 1/23, x 2/20", "x 1/8, spider-crab 1/5 silly | x 2/24, x 1/19",
     "x 1/8, spider-crab 1/9 silly | x 1/19, x 2/20", "spider-crab 1/5 silly, x 1/12 | x 1/19, x 2/20"),
    ("Frost Wolf gives Cold once for each level", "frost-wolf 9/3 L2", "x 9/9, x 1/1 ambrosia", 1, "empty | x 1/1 cold"),
    ("Kakapo sends the strongest back last", "kakapo 4/4 L2", "x 1/9, x 5/5, x 3/3", 1, "kakapo 4/3 L2 | x 1/5, x 3/3 spooked, x 5/5 spooked"),
    ("a fainted Macaque passes on no perk", "macaque 2/2 meat-bone", "dolphin", 0, "orangutan 12/12 | dolphin 4/3"),
    ("Aye-aye's Lemurs are 3/3", "x 1/20, aye-aye", "x 1/20", 7, "x 4/16, lemur 6/6, lemur 6/6, aye-aye 3/5 | x 1/13"),
    ("every Puma repeats the toy", "puma, puma [tennis-ball]", "x 1/20", 0, "puma 6/5, puma 6/5 | x 1/11"),
    ("Cocoa Bean copies stats and level, but no perk", "x 1/1 cocoa-bean", "x 5/20 L2 garlic", 1, "x 5/15 L2 | x 5/17 L2 garlic"),
    ("Cocoa Bean copies prey", "x 1/1 cocoa-bean", "beluga-whale 5/5 swallowed:duck", 1, "duck 2/2 | duck 2/2"),
    ("a fainted Amazon River Dolphin does nothing", "x 1/9, amazon-river-dolphin 4/1", "x 1/9 chili", 1, "x 1/8 | x 1/8 chili"),
    ("Geometric Tortoise's share is rounded up", "geometric-tortoise 1/9", "x 1/9", 1, "geometric-tortoise 1/8 | x 1/7"),
    ("Coconut Crab's own Coconut is no food", "turtle 1/1 L2, turtle 1/1, coconut-crab 1/9 counted1", "x 30/30", 2, "coconut-crab 1/9 melon | x 30/28"),
    ("Ethiopian Wolf waits until the fainted have left", "ethiopian-wolf", "cricket 9/1, x 9/9", 1, "empty | zombie-cricket 1/1, x 9/9"),
    ("Toucan passes on Beetle's Walnut at its usual strength", "beetle 2/1 L2, toucan 1/1, x 1/9", "x 5/20", 3, "x 1/6 | x 5/16"),
    ("a learned ability that spends mana stops the burst", "abomination 1/1 mana4 copy:gargoyle, x 1/1", "x 9/9", 1, "x 1/7 | x 9/8"),
    ("Abomination has Behemoth's limits", "mammoth 1/1, abomination 50/50 copy:behemoth", "x 1/1", 1, "abomination 52/52 copy:behemoth | empty"),
    ("an activated level-up is for the next level", "tree-kangaroo", "lucky-cat", 0, "tree-kangaroo 5/7 | lucky-cat 1/2 silly", "tree-kangaroo 3/5 | lucky-cat 3/4 silly"),
    ("Sea Serpent's extra target is the next healthiest", "sea-serpent 1/1 mana3", "x 9/5, x 1/20, x 1/9", 1, "empty | x 9/4, x 1/17, x 1/6"),
    ("a count from the shop goes on in battle", "x 1/9, wolverine counted3", "x 1/9", 1, "x 1/8, wolverine 5/7 | x 1/5"),
    ("Tiger repeats a level-up in battle", "fish 3/4 xp1, tiger 1/9 [chocolate-box]", "x 1/1", 0, "fish 4/5 L2, tiger 4/12 xp1 | x 3/3 L2"),
    ("a summoned Shima Enaga has no ability", "x 1/1 strawberry, shima-enaga tally1", "x 9/9", 1, "shima-enaga 3/4 | x 9/8"),
    ("a perk stays worn from the shop", "x 1/9 lemon worn1", "x 8/9", 1, "x 1/8 | x 8/8"),
]
# fmt: on


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_a_rule_of_the_replays(case):
    check(open_rules("0.45", "any"), case[1:4], case[4:])


@pytest.mark.parametrize("patch", ["0.44", "0.48"])
def test_a_lone_thunderbird_has_no_mana_on_turn_1_either(patch):
    assert sapsim.fight("thunderbird", "murmel 3/5", patch, "unicorn").loss == 1


def test_a_perk_keeps_uses_beyond_the_usual():
    pairs = [(f"pig 1/1 melon-slice {mark}", "pig 8/2") for mark in ("spare1", "")]
    assert [sapsim.fight(*pair).win for pair in pairs] == [1, 0]
    assert list(sapsim.fight_many(pairs).win) == [1, 0]


def test_in_0_44_a_thunderbird_in_front_gives_to_the_friend_behind():
    after = "thunderbird 2/3, x 1/1 mana3, x 1/1 | x 1/1"
    check(open_rules("0.44", "any"), ("thunderbird, x 1/1, x 1/1", "x 1/1", 0), [after])


def test_iriomote_cat_could_become_nightcrawler_until_0_45():
    pools = [open_rules(patch, "danger").pools["cat-2"] for patch in ("0.44", "0.45", "0.46")]
    assert ["nightcrawler" in pool for pool in pools] == [True, True, False]
