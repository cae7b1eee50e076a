import pytest
from msgspec.structs import fields

from sapsim.errors import SapsimError
from sapsim.formats import phrases as words
from sapsim.formats.describe import describe
from sapsim.formats.sheet import named_entries
from sapsim.rules import vocabulary
from sapsim.rules.model import Switches
from sapsim.rules.patches import load_rules, pack_names, patch_names


@pytest.mark.parametrize(
    "part", ["TRIGGERS", "TARGETS", "EFFECTS", "PLACES", "CONDITIONS", "MULTIPLIERS"]
)
def test_the_whole_vocabulary_has_words(part):
    assert set(getattr(words, part)) == set(getattr(vocabulary, part))


def test_every_switch_has_a_meaning():
    assert set(words.SWITCHES) == {field.name for field in fields(Switches)}


def test_every_class_of_ability_has_words():
    assert set(words.CLASSES) == {*vocabulary.FIXED_CLASSES, *vocabulary.SETTLE_CLASSES}


@pytest.mark.parametrize("patch", patch_names())
def test_no_ability_is_passed_over(patch):
    for pack in pack_names(patch):
        rules = load_rules(patch, pack)
        for name, entry in rules.carriers():
            has_one = entry.ability or entry.guard or entry.note or getattr(entry, "only", ())
            has_one = has_one or not getattr(entry, "reward", True)
            assert (describe(entry, rules.pools) != "No ability.") == bool(has_one), name


# Written from each entry's data in sapsim/data.
@pytest.mark.parametrize(
    ("patch", "pack", "section", "name", "text"),
    [
        ("0.16", "turtle", "pets", "ant", "give a random friend +2/4/6 attack and +1/2/3 health."),
        ("0.16", "turtle", "pets", "mosquito", "deal 1 damage to 1/2/3 random enemies."),
        ("0.16", "turtle", "pets", "horse", "+1/2/3 attack until the battle ends."),
        ("0.16", "turtle", "pets", "spider", "a random pet of the pool tier-3"),
        ("0.16", "turtle", "pets", "ox", "Its ability is not modelled"),
        ("0.16", "turtle", "pets", "swan", "acts at the start of a turn"),
        ("0.16", "turtle", "foods", "apple", "+1 attack and +1 health"),
        ("0.16", "puppy", "perks", "weak", "Takes 3 more damage."),
        ("0.46", "danger", "pets", "fan-mussel", "Takes 1/2/3 less damage (up to 2 times)."),
    ],
)
def test_the_words_follow_the_data(patch, pack, section, name, text):
    assert text in describe(getattr(load_rules(patch, pack), section)[name])


def test_the_words_follow_a_variant():
    changes = {"pets": {"mosquito": {"ability": {"amount": 4, "target": "rear_enemy", "count": 1}}}}
    mosquito = load_rules("0.16", "turtle", "sniper", changes).pets["mosquito"]
    assert describe(mosquito) == "At the start of the battle: deal 4 damage to the rear enemy."


def test_any_pet_or_perk_can_be_looked_up_by_name():
    rules = load_rules("0.48", whole=True)
    whale, *bones = named_entries(["Whales", "meat bone"], rules)
    (bone,) = (entry for entry in bones if entry["kind"] != "food")
    assert (whale["tier"], whale["attack"], whale["health"]) == (4, 3, 7)
    assert "swallow the nearest friend ahead" in whale["text"]
    assert (bone["kind"], bone["text"]) == ("perk", "Its attacks deal 3 more damage.")
    assert len(named_entries(rules.pets, rules)) >= len(rules.pets)
    with pytest.raises(SapsimError, match="Did you mean 'whale'"):
        named_entries(["whael"], rules)


@pytest.mark.parametrize(
    ("pet", "words"),
    [
        ("chameleon", "the team's toy up to level 1/2/3"),
        ("bunyip", "for each roll this turn, up to 2"),
        ("wolverine", "every 4th time"),
        ("lion", "each one's tier is at least its tier"),
        ("owl", "in its own place"),
        ("griffin", "griffin-toys of the same level"),
        ("cooked-roach", "brings no reward"),
        ("turtle", "nearest friends behind, skipping any that hold it"),
    ],
)
def test_what_the_game_does_beyond_the_data_is_said_too(pet, words):
    rules = load_rules("0.48", whole=True)
    assert words in describe(rules.pets[pet], rules.pools)


def test_a_share_that_is_taken_and_a_pets_own_tier_read_plainly():
    rules = load_rules("0.48", whole=True)
    assert describe(rules.pets["skunk"]).endswith("enemy lose 1/2/3 thirds of its health.")
    assert describe(rules.toys["camera"]).endswith("lose 30% of their attack.")
    assert describe(rules.perks["popcorn"]).endswith("a random pet of the pack (of its tier).")
