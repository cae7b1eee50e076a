"""Rules that only SAP-Sandbox's list of the game's abilities settles. A model made each case."""

# ruff: noqa: E501
# fmt: off

import pytest
from test_abilities import check, open_rules

import sapsim

# (rule, team A, team B, rounds fought, "A | B" afterwards), as in `ability_cases`.
CASES = [
    ("Flea passes over the Weak", "flea 1/1", "x 9/20 weak, x 1/5", 1, "empty | x 9/16 weak, x 1/5 weak"),
    ("Squid passes over the Inked", "groundhog 1/1, squid 1/1, x 1/1, x 1/1", "x 9/20 inked, x 1/5", 2, "x 1/1, x 1/1 | x 9/18 inked, x 1/5 inked"),
    ("Olm needs a roll", "olm", "x 9/9", 1, "empty | x 9/6"),
    ("Volcano Snail may pick a pet that is Toasty", "volcano-snail 1/1, x 1/1", "x 1/9, x 1/9 garlic", 1, "x 1/1 | x 1/8 toasty, x 1/9 garlic"),
    ("Meerkat rounds after its level", "x 1/1, meerkat 1/2 L2 [spent 10]", "x 1/1", 0, "x 6/1, meerkat 1/2 L2 | x 1/1"),
    ("so it gives something for under 4 gold", "x 1/1, meerkat 1/2 L3 [spent 3]", "x 1/1", 0, "x 3/1, meerkat 1/2 L3 | x 1/1"),
    ("Highland Cow counts 34% of its health", "highland-cow 1/5 L2", "x 1/1", 0, "golden-retriever 11/11, highland-cow 1/5 L2 | x 1/1"),
    ("Silkmoth spends no use on the fainted", "x 1/1, x 1/1, x 1/5, silkmoth 1/1", "x 1/20", 3, "x 1/5, silkmoth 1/1 | x 1/17"),
    ("Reindeer spends no use on the Melon that it holds", "reindeer 1/9 melon", "x 5/20", 2, "reindeer 1/9 | x 5/18"),
    ("Marine Iguana spends no use on a Melon", "x 1/9 melon, marine-iguana", "x 5/20", 2, "x 1/9, marine-iguana 4/5 | x 5/18"),
    ("Fire Ant passes over 50 attack", "fire-ant 8/1, boar 50/9, x 1/1", "x 1/20", 1, "boar 50/9, x 9/1 | x 1/12"),
    ("Cobra deals at least 1", "x 1/9, cobra 2/6", "x 1/9", 1, "x 1/8, cobra 2/6 | x 1/7"),
    ("Warthog counts 34% of its attack", "warthog 50/1, x 1/1", "x 1/50, x 1/1", 1, "x 18/18 | x 1/1"),
    ("Thunderbird reaches two pets ahead, and no further", "x 1/1, x 1/2, x 1/3, thunderbird", "x 1/1", 0, "x 1/1, x 1/2 mana3, x 1/3, thunderbird 2/3 | x 1/1"),
    ("Tiger repeats no jump", "snow-leopard 1/9, tiger", "x 1/30", 0, "snow-leopard 6/13, tiger 6/4 | x 1/24"),
    ("a Silly Door Head Ant still moves itself", "_, door-head-ant 2/2 silly", "x 1/1", 0, "door-head-ant 2/6 silly | x 1/1", "door-head-ant 2/2 silly | x 1/5"),
    ("Velociraptor takes the Strawberry of the fainted", "x 1/1 strawberry, velociraptor 1/9, x 1/1", "x 9/9", 1, "velociraptor 1/9 strawberry, x 3/4 | x 9/8"),
    ("Puffin uses the Strawberry of the fainted", "x 1/1 strawberry, atlantic-puffin 4/3", "x 9/9, x 1/9", 1, "atlantic-puffin 4/3 | x 9/8, x 1/7"),
    ("two Amargasauruses heal one hurt once", "x 1/9, amargasaurus, amargasaurus", "x 4/9", 1, "x 1/9, amargasaurus 5/7, amargasaurus 5/7 | x 4/8"),
    ("an Amargasaurus heals two friends that are hurt at once", "x 1/9, x 1/9, amargasaurus", "x 4/9 chili", 1, "x 1/9, x 1/9, amargasaurus 5/7 | x 4/8 chili"),
    ("and one friend that is hurt twice", "elephant 1/9 L2, x 1/9, amargasaurus", "x 0/9", 1, "elephant 1/9 L2, x 1/9, amargasaurus 5/7 | x 0/8"),
    ("a second Amargasaurus heals what a spent one cannot", "elephant 1/9 L2, x 1/9, amargasaurus 6/7 tally14, amargasaurus", "x 0/9", 1, "elephant 1/9 L2, x 1/9, amargasaurus 6/7, amargasaurus 5/7 | x 0/8"),
    ("a copy of Amargasaurus heals no hurt again", "x 1/9, amargasaurus, parrot copy:amargasaurus", "x 4/9", 1, "x 1/9, amargasaurus 5/7, parrot 4/2 copy:amargasaurus | x 4/8"),
    ("Fish's level-up passes over 50/50", "white-tiger, fish 2/3 xp1, x 50/50, x 1/1", "x 1/1", 0, "white-tiger 5/4, fish 5/6 L2 xp4, x 50/50, x 2/2 | x 1/1"),
    ("Hoatzin takes no Strawberry of the fainted", "x 1/1 strawberry, hoatzin", "dolphin 9/9", 0, "hoatzin 5/4 | dolphin 9/9"),
    ("Porcupine answers only an enemy", "elephant 1/9, porcupine 2/6", "x 1/9", 1, "elephant 1/8, porcupine 2/5 | x 1/8"),
    ("Terror Bird may pick itself", "terror-bird 8/3 strawberry", "x 1/1", 0, "terror-bird 8/3 peanut | x 1/1"),
    ("Cuckoo fills the enemy's line, up to two Chicks", "x 9/9, cuckoo", "x 1/1, x 1/9", 1, "x 9/8, cuckoo 5/4 | cuckoo-chick 1/1, cuckoo-chick 1/1, x 1/9"),
    ("a blocked hit spends no Peanut Butter", "x 1/5 peanut-butter", "x 2/30 melon", 1, "x 1/3 peanut-butter | x 2/30"),
    ("Albatross passes over a fainted friend", "hedgehog 1/1, albatross 5/4", "x 1/6", 1, "albatross 5/2 | x 1/3"),
    ("two Maple Syrups halve twice", "x 9/9 maple-syrup", "x 4/9 maple-syrup", 1, "x 9/8 maple-syrup | x 4/6 maple-syrup"),
    ("so do Sleepy and Maple Syrup", "x 9/9 sleepy", "x 4/9 maple-syrup", 1, "x 9/7 | x 4/6 maple-syrup"),
    ("and a Panther's Maple Syrup", "panther 9/9 maple-syrup", "x 8/9", 1, "panther 9/7 maple-syrup | x 8/6"),
    ("Churros goes before a toy", "skunk 1/1 churros [toy-gun]", "x 1/8", 0, "skunk 1/1 churros | empty"),
    ("a jump that never lands is not heard", "x 1/9 egg", "african-wild-dog 3/2, araripe-manakin 3/3", 0, "x 1/9 | araripe-manakin 3/3"),
    ("an ailment that a pet has is gained again", "phoenix 1/1, mothman 3/30", "phoenix 1/1", 1, "young-phoenix 4/4, mothman 5/32 crisp | young-phoenix 4/4"),
    ("a Silly Kiwi still needs a Strawberry", "x 1/9, kiwi silly", "x 1/9", 0, "x 1/9, kiwi 1/4 silly | x 1/9"),
    ("a lone pet's Retriever comes after the start", "x 5/9 cherry", "dolphin 4/3", 0, "golden-retriever 2/2, x 5/5 | dolphin 4/3"),
]
# fmt: on


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_a_rule_of_the_study(case):
    check(open_rules("0.48", "any"), case[1:4], case[4:])


def test_a_pet_of_another_pack_is_transformed_into_another_species():
    odds = [
        sapsim.fight("red-lipped-batfish 1/1", "ant 1/1, pig 1/1", pack="any", pack_b=pack)
        for pack in ("any", "turtle")
    ]
    assert odds[0] == odds[1]
