import random

import pytest

from sapsim import SapsimError
from sapsim.formats.notation import read_battle_team, read_marked_team, read_pet, read_team
from sapsim.formats.spelling import split_items
from sapsim.game.team import Pet, Team
from sapsim.rules.model import MAX_ROLLS_COUNTED
from sapsim.rules.patches import load_rules, pack_names, patch_names
from sapsim.turn1.strategy.matching import read_shelf

RULE_SETS = [(patch, pack) for patch in patch_names() for pack in pack_names(patch)]

# Base stats are those of sapsim/data/0.16.yaml and 0.46.yaml.
FORMS = {
    ("0.16", "turtle", "ant 2/1, cricket 1/2, fish 2/3"): [
        "ant, cricket, fish",
        "ANT,Cricket ,\tFish  ",
        "ant; cricket; fish;",
        "ant | cricket | fish",
        "ant\r\ncricket\r\nfish\r\n",
        "ant, cricket and fish.",
        "ant, cricket, and fish",
        "ant & cricket & fish",
        "\ufeff\u201cant,\u00a0cricket\uff0cfish\u201d",
        "['ant', 'cricket', 'fish']",
        "ant2/1, cricket (1 / 2), 2/3 fish",
        "ant: 2/1 L1, 1x cricket, fish \uff12/\uff13",
        "🐜🦗🐟",
        "🐜 2/1 🦗 1/2 🐟",
        "🐜, cricket; 🐟",
        "🐜 ant, 🦗Cricket, 🐟 fish 2/3",
        "ant 🐜, cricket 🦗, fish🐟",
    ],
    ("0.16", "turtle", "ant 2/1, _, _, fish 2/3"): ["🐜__🐟", "ant _, _ fish", "ant, 2x _ fish"],
    ("0.16", "turtle", "ant 2/1, ant 2/1, _, fish 2/3"): ["2x 🐜 _ 🐟", "2x ant _, fish"],
    ("0.16", "turtle", "mosquito 2/2, mosquito 2/2, mosquito 2/2"): [
        "3x mosquito",
        "3 X Mosquito 2/2",
        "3\u00d7mosquito",
        "3 mosquitoes",
        "three mosquitos",
        "mosquito x3",
        "mosquito 2/2 x 3",
        "mosquito*3",
        "2x mosquito, mosquito",
        "3x 🦟",
        "🦟x3",
        "🦟🦟🦟",
    ],
    ("0.16", "turtle", "cricket 1/2 honey"): [
        "cricket with honey",
        "Cricket w/ Honey",
        "cricket + honey",
        "cricket (honey)",
        "honey cricket",
        "cricket honey 1/2",
        "🦗🍯",
        "🦗 with 🍯 honey",
    ],
    ("0.16", "turtle", "otter 3/6 L2 honey"): [
        "otter 3/6 lvl 2 with honey",
        "otter 3/6 honey level 2",
        "lvl2 otter 3/6 honey",
        "level-2 otter 3/6 honey",
        "otter (Lv. 2) 3/6 honey",
        "otter 3/6l2honey",
        "otter 3/6 xp2 honey",
    ],
    # Three plain otters merge to base stats +2/+2.
    ("0.16", "turtle", "otter 3/4 L2"): ["otter lvl 2"],
    ("0.16", "turtle", "fish 4/4 xp1 temp1/0"): ["fish xp 1 temp 1/0"],
    ("0.16", "turtle", "pig 3/1, horse 2/1, rat 4/5, spider 2/2"): ["🐖🐎🐀🕷️", "🐷 🐴 🐀 🕷"],
    ("0.16", "turtle", "empty"): ["", "None", "[]"],
    ("0.16", "puppy", "tabby-cat 5/3"): ["Tabby Cat", "tabby_cat", "tabbycat", "tabby \u2013 cat"],
    ("0.46", "danger", "darwins-fox 3/4 gros-michel-banana"): [
        "Darwin\u2019s Fox with Gros Michel Banana"
    ],
    ("0.46", "golden", "goose 2/2, goose 2/2"): ["2 geese"],
    ("0.46", "unicorn", "leafling 3/2, bunyip 3/1 [magic-wand, rolls 2]"): [
        "???, bunyip [Magic Wand; 2 rolls]",
        "leafling, bunyip [rolls 3, 🪄]",
    ],
}


@pytest.mark.parametrize(
    ("patch", "pack", "meant", "typed"),
    [(*key, typed) for key, forms in FORMS.items() for typed in forms],
)
def test_teams_as_people_type_them(patch, pack, meant, typed):
    assert str(read_team(typed, load_rules(patch, pack))) == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("crickt", "Did you mean 'cricket'"),
        ("mosqito 2/2 with honey", "Did you mean 'mosquito'"),
        ("ant with hony", "Did you mean 'honey'"),
        ("moth", "It is in .*patch 0.46, pack puppy"),
        ("tabby cat", r"It is in patch 0.16, pack puppy\. "),
        ("peacock spider", "It is in .*patch 0.46, pack star"),
        ("ant weak", "has no perk 'weak'. It is in patch 0.16, pack puppy"),
        ("3x ant, 3x fish", "5 places, too few for 6 pets"),
        ("5x ant [back]", "an empty front place"),
        ("6x ant", "not 6"),
        ("0x ant", "not 0"),
        ("ant 2/0", "health must be from 1 to 50"),
        ("ant 51/1", "attack must be from 0 to 50"),
        ("ant 2/99999999999999999999", "health must be from 1 to 50"),
        ("ant -1/1", "attack must be"),
        ("ant lvl 4", "level must be from 1 to 3"),
        ("ant lvl -2", "level must be from 1 to 3"),
        ("ant L2 xp1", "is level 1"),
        ("ant 2/1 temp3/0", "temporary attack"),
        ("ant +1/1", "not a bonus"),
        ("ant +1/+1", "not a bonus"),
        ("ant 2.5/1", "cannot read"),
        ("ant 2/1/3", "cannot read"),
        ("ant 2-1", "cannot read"),
        ("ant 2 1", "cannot read"),
        ("ant 2,1", "cannot read"),
        ("2x ant x2", "cannot read"),
        ("2/1", "cannot read"),
        ("3x", "cannot read"),
        ("ant [back], fish", "cannot read"),
        ("ant fish", "put a comma"),
        ("ant honey fish", "put a comma"),
        ("🐜 fish", "put a comma"),
        ("ant 2/1 fish 2/3", "put a comma"),
        ("ant, honey", "is a perk"),
        ("ant honey honey", "only one perk"),
        ("ant with apple", "apple is not a perk"),
        ("ant [rolls 1, rolls 2]", "rolls twice"),
        ("ant [trumpet]", "unknown extra"),
        ("🦄", "unknown pet"),
        ("ant 2/" + "1" * 5000, "too long"),
        (["ant", "fish"], "one piece of text"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_cannot_be_read_gets_a_message(typed, message):
    with pytest.raises(SapsimError, match=message):
        read_team(typed, load_rules("0.16", "turtle"))


def test_a_toy_of_a_later_patch_is_told_from_a_typo():
    rules = load_rules("0.16", "turtle")
    with pytest.raises(SapsimError, match=r"no toy 'evil-book'. It is in .*patch 0.46 and"):
        read_team("ant [Evil Book L2]", rules)
    with pytest.raises(SapsimError, match="unknown extra 'evil bok'"):
        read_team("ant [evil bok]", rules)


def test_an_abomination_has_the_abilities_of_what_it_swallowed():
    rules = load_rules("0.48", "unicorn", whole=True)
    team = read_team("abomination swallowed:ant swallowed:deer", rules)
    assert str(team) == "abomination 6/5 copy:ant copy:deer"


def test_the_article_has_no_levels():
    with pytest.raises(SapsimError, match="has no levels"):
        read_team("ant L2", load_rules("article"))


def test_an_emoji_of_two_pets_is_refused():
    twins = {"pets": {"fish": {"emoji": "🐜"}}}
    with pytest.raises(SapsimError, match="could be ant or fish"):
        read_team("🐜", load_rules("0.46", "turtle", "twins", twins))


def test_a_food_emoji_is_an_item_of_the_shop():
    rules = load_rules("0.16", "turtle")
    assert split_items("🐜🐟 2/4 🐷🍯", rules, rules.foods) == ["ant", "fish 2/4", "pig", "honey"]


def test_the_marks_say_what_was_written():
    _, marks = read_marked_team("ant, fish 3/4 xp1", load_rules())
    assert marks == [set(), {"stats", "xp"}]


def random_team(rng, rules):
    def sometimes(low, high):
        return rng.randint(low, high) if rng.random() < 0.3 else 0

    def pet():
        attack, health = rng.randint(0, 50), rng.randint(1, 50)
        return Pet(
            rng.choice(list(rules.pets)),
            attack,
            health,
            xp=sometimes(0, 5) if rules.switches.levels else 0,
            perk=rng.choice(["", *rules.perks]),
            mana=sometimes(0, 50),
            used=sometimes(0, 5),
            temp_attack=sometimes(0, attack),
            temp_health=sometimes(0, health - 1),
        )

    size = rng.randint(0, 5)
    return Team(
        tuple(pet() for _ in range(size)),
        toy=rng.choice(["", *rules.toys]),
        rolls=sometimes(0, MAX_ROLLS_COUNTED),
        summons=sometimes(0, 50),
        back=size < 5 and rng.random() < 0.2,
    )


@pytest.mark.parametrize(("patch", "pack"), RULE_SETS)
def test_whatever_is_printed_reads_back(patch, pack):
    rng, rules = random.Random(1), load_rules(patch, pack)
    for _ in range(150):
        team = random_team(rng, rules)
        text = str(team)
        for typed in (text, text.upper().replace(",", " ;"), text.replace("-", " ")):
            assert read_team(typed, rules) == team, typed


@pytest.mark.parametrize(("patch", "pack"), RULE_SETS)
def test_each_pet_reads_back_beside_its_emoji(patch, pack):
    rules = load_rules(patch, pack)
    for name, pet in rules.pets.items():
        expected = Team((Pet(name, pet.attack, pet.health),))
        assert read_team(f"{pet.emoji} {name.replace('-', ' ').title()}", rules) == expected


def test_any_jumble_is_a_team_or_a_message(monkeypatch):
    monkeypatch.setattr(
        "sapsim.formats.spelling._built_in_rules", list
    )  # spares a search of all packs
    rng, rules = random.Random(2), load_rules("0.46", "unicorn")
    pieces = [*"🦭🍃👻🪄🦄,;/[]()x*+-.\\\0\udc80", *"0125  ", "baku", "weak", "with", "lvl", "temp"]
    read = 0
    for _ in range(3000):
        try:
            team = read_team("".join(rng.choices(pieces, k=rng.randint(1, 6))), rules)
        except SapsimError:
            continue
        read += 1
        assert read_team(str(team), rules) == team
    assert read > 100


@pytest.mark.parametrize("patch", ["article", "0.16", "0.48"])
def test_a_pet_in_the_usual_form_reads_as_in_any_other(patch):
    rules, rng = load_rules(patch, whole=True), random.Random(1)

    def read(text):
        try:
            return read_pet(text, rules)
        except SapsimError:
            return None

    found = []
    for _ in range(2000):
        stats = f"{rng.randrange(55)}/{rng.randrange(55)}"
        marks = f"l{rng.randrange(5)}", rng.choice([*rules.perks]), f"xp{rng.randrange(7)}"
        text = " ".join(
            [rng.choice([*rules.pets]), stats, *(m for m in marks if rng.random() < 0.5)]
        )
        found.append(read(text))
        assert found[-1] == read(text.replace("/", " / "))
    assert 200 < found.count(None) < 1800


def test_too_many_rolls_are_refused():
    rules = load_rules("0.48", "unicorn", whole=True)
    assert read_battle_team("nessie [rolls 99]", rules).rolls == 99
    with pytest.raises(SapsimError, match="rolls must be from 0 to 99, not 1000"):
        read_battle_team("nessie [rolls 1000]", rules)


def test_a_pet_of_a_later_tier_makes_no_team_of_turn_1():
    with pytest.raises(SapsimError, match=r"no team of turn 1.*'turtle'.*`sapsim order`"):
        read_team("ant 4/4 L2, ox 3/5, camel 5/7, giraffe 2/3, turtle", load_rules("0.48"))


@pytest.mark.parametrize("text", ["ant worn1", "ant melon worn1", "ant lemon worn2"])
def test_a_perk_that_is_worn_out_is_refused(text):
    with pytest.raises(SapsimError, match=r"it has none|no use of its"):
        read_team(text, load_rules("0.48", whole=True))


@pytest.mark.parametrize("text", ["ant, empty, pig", "ant, -, pig", "ant, _,and pig"])
def test_other_words_for_an_empty_place(text):
    assert str(read_team(text, load_rules("0.48"))) == "ant 2/2, _, pig 4/1"


@pytest.mark.parametrize("text", ["ant garlic", "ant meat-bone", "ant [balloon]"])
def test_a_later_perk_or_toy_is_told_to_be_of_no_first_turn(text):
    with pytest.raises(SapsimError, match="no team of turn 1"):
        read_team(text, load_rules("0.48"))


@pytest.mark.parametrize(
    ("shop", "hint"),
    [("hippo", "--turn"), ("garlic", "--turn"), ("dog", "--turn"), ("moth", "pack puppy")],
)
def test_a_shop_of_another_turn_or_pack_is_told_so(shop, hint):
    with pytest.raises(SapsimError, match=hint):
        read_shelf(shop, load_rules("0.48"))
