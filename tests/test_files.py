"""Lists of opponents and patch files as people write them: the right reading, or a message."""

import csv
import random
from pathlib import Path

import pytest

from sapsim.errors import SapsimError, TooLarge
from sapsim.formats import tables
from sapsim.formats.field import read_field
from sapsim.formats.notation import read_team, team_reader
from sapsim.rules import patches
from sapsim.rules.patches import find_patch, latest_patch, load_rules

RULES = load_rules("0.16")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def opponents(text):
    Path("rivals.csv").write_text(text, "utf-8", newline="")
    return read_field("rivals.csv").weights(team_reader(RULES))


def patch(text, pack="turtle", base="0.16"):
    Path("mine.yaml").write_text(f'base: "{base}"\n{text}\n')
    return load_rules("mine.yaml", pack)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#,team,weight\n#1,ant,3\n2,pig,1\n", {"ant": 3, "pig": 1}),
        ("rank,team,weight\n#1,ant,3\n# so far\n#2,pig,1\n", {"ant": 3, "pig": 1}),
        ("team,weight\n#ant,3\npig,1\n", {"pig": 1}),
        ('team,weight\n"ant\ncricket",3\n', {"ant, cricket": 3}),
        ('"ant\r\ncricket"\r\npig\r\n', {"ant, cricket": 1, "pig": 1}),
        ('weight,team,note\n3,"ant",cricket\n1,pig,none\n', {"ant": 3, "pig": 1}),
        ("weight\tteam\r3\tant\r1\tmosquito", {"ant": 3, "mosquito": 1}),
        ('team, weight\n"ant, pig"  , 3\n', {"ant, pig": 3}),
        ("team,count,weight\nant,7,3\n", {"ant": 3}),
        ("team,weight\nant,1.200\npig,300\n", {"ant": 1.2, "pig": 300}),
        ("team;weight\nant;1.200\npig;0.5\n", {"ant": 1.2, "pig": 0.5}),
        ("team;weight\nant;1,200\npig;0,5\n", {"ant": 1.2, "pig": 0.5}),
        ("team;weight\nant;1\u202f200\npig;300\n", {"ant": 1200, "pig": 300}),
        ("team;weight\nant;1.200,5\npig;2.000.000\n", {"ant": 1200.5, "pig": 2e6}),
        ('team,weight\nant,"1,200.5"\npig,\uff13\n', {"ant": 1200.5, "pig": 3}),
        ("team;weight\nant;75 %\npig;0,25\n", {"ant": 0.75, "pig": 0.25}),
        ('Turn,Team\n1,"ant, fish"\n', {"ant, fish": 1}),
        ("sep=;\nturn;team\n1;ant, fish\nturn;team\n1,0;pig\n", {"ant, fish": 1, "pig": 1}),
        ("id,team,weight\n1,ant,3\n#2,pig,1\n", {"ant": 3, "pig": 1}),
        ("team,pack\nant,turtle\n", {"ant": 1}),
        ("Team,,\n3 ants,,\n# rare\n2 pigs, fish,\n", {"3x ant": 1, "pig, pig, fish": 1}),
    ],
)
def test_a_list_of_opponents_is_read_whole(text, expected):
    assert opponents(text) == {read_team(team, RULES): w for team, w in expected.items()}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3\tant\n1\tmosquito", "line 1: '3' could be .*a weight.*header line"),
        ("1\tant, cricket\n2\tpig, fish\n3\totter, fish\n", "line 1: '1' could be .* a rank"),
        ("1 ant, cricket\n2 pig, fish\n", "line 2: '2' could be a rank"),
        ("#1 ant, cricket\npig\n", "line 1: cannot read '#1 ant'"),
        ("weight,team,note\n3,ant, cricket\n", "line 2: 'cricket' could belong to the team"),
        ("team;note;weight\nant;pig;3\n", "line 2: 'pig' could belong to the team"),
        ("team,weight,note\nant,0,5\n", "line 2: '0,5' could be one weight"),
        ("team,wieght\nant,3\n", "Did you mean 'weight'"),
        ("team,frequency\nant,3\n", "Did you mean 'weight'"),
        ("team,popularity\nant,3\n", "no column turn or weight"),
        ("turn,team\n1.5,ant\n", "line 2: the turn must be a whole number"),
        ("PK\0\3", "is not text"),
        ("ant,3\nteam,weight\npig,1\n", "line 1.*above the header"),
        ('team,weight,note\nant,3,"rare\npig,1,\n', "line 2.*never closed"),
        ("team,share,count\nant,1,2\n", "share or count"),
        ("team,team,weight\nant,pig,2\n", "two columns"),
        ("team;weight\nant;1.200\npig;300\n", "line 2.*whole or decimal"),
        ("team\tweight\npig\t300\nant\t1,200\n", "line 3.*whole or decimal"),
        ("team,weight\nant,75%\npig,25\n", "line 3.*needs a % sign"),
        ("team,weight\nant,1 2\n", "line 2.*must be a number"),
        ('team,weight\n"ant\npig",1\nantt,1\n', "line 4.*Did you mean 'ant'"),
    ],
)
def test_an_ambiguous_list_of_opponents_is_refused(text, message):
    with pytest.raises(SapsimError, match=f"rivals.csv.*{message}"):
        opponents(text)


@pytest.mark.parametrize("seed", range(30))
def test_any_table_that_a_csv_library_writes_is_read_back(seed):
    rng = random.Random(seed)
    columns = rng.sample(["team", "weight", "note", "#"], 4)
    teams = [rng.choice([", ", "\n", "; "]).join(rng.sample(RULES.shop_pets, n)) for n in (1, 2, 3)]
    weights = [rng.choice([1, 40, 0.25, 1e-7, 12345]) for _ in teams]
    with open("rivals.csv", "w", newline="") as file:
        quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        writer = csv.DictWriter(file, columns, delimiter=rng.choice(",;\t|"), quoting=quoting)
        writer.writeheader()
        for number, (team, weight) in enumerate(zip(teams, weights, strict=True)):
            note = rng.choice(["", 'a "good" one', "first, second\nthird"])
            writer.writerow({"team": team, "weight": weight, "note": note, "#": f"#{number}"})
    expected = {read_team(team, RULES): w for team, w in zip(teams, weights, strict=True)}
    assert read_field("rivals.csv").weights(team_reader(RULES)) == expected


def test_the_size_of_a_list_is_checked_before_its_teams(monkeypatch):
    with pytest.raises(TooLarge, match="20,001 teams"):
        opponents("".join(f"nobody{n}\n" for n in range(20_001)))
    monkeypatch.setattr(tables, "MAX_BYTES", 1000)
    with pytest.raises(TooLarge, match="1,000 bytes"):
        opponents("x" * 1001)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_list_is_read_in_the_encodings_of_spreadsheets(encoding):
    Path("rivals.csv").write_text("team;note\n3\xd7\xa0ant;caf\xe9\n", encoding)
    assert read_field("rivals.csv").weights(team_reader(RULES)) == {read_team("3x ant", RULES): 1}


@pytest.mark.parametrize(
    "text",
    [
        "pets:\n  ant:\n    # health: 3",
        "pets:\n  ant:\n    health:\n    ability:\n      # count: 2",
        "pets:\n  ant:\n    ability:\n      target:",
        "foods:\n  apple:",
        "shop:\n  gold: # 12\nswitches:\n  freezing:",
        "packs:\n  turtle:\n    # remove: [ant]",
        "packs:\n  turtle:\n    foods:\n      # - apple\n    add:\n      -",
        "order:\n  # - faint",
        "pets: {ant: &same {health: !!int 1}, horse: {<<: *same}}",
    ],
)
def test_lines_that_are_commented_out_change_nothing(text):
    assert patch(text, base="0.16") == patch("")


def test_null_still_removes():
    rules = patch("pets: {ant: null, pig: {ability: ~}}")
    assert "ant" not in rules.shop_pets and rules.pets["pig"].ability is None


ALIASES = "source:\n  - &a0 [x,x,x,x,x,x,x,x,x]\n" + "".join(
    f"  - &a{n + 1} [{','.join([f'*a{n}'] * 9)}]\n" for n in range(8)
)
CHAIN = "source:\n  - &a0 x\n" + "".join(f"  - &a{n + 1} [*a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("pets:\n  ant: {health: 3}\n  Ant: {health: 4}", "'ant' is given twice"),
        ("packs: {turtle: {}, Turtle: {}}", "'turtle' is given twice"),
        ("pools: {my pool: [ant], my-pool: [pig]}", "'my-pool' is given twice"),
        ("switches: {random ties: on, random_ties: off}", "'random_ties' is given twice"),
        ("readings: {a: {default: on}, A: {default: off}}", "'a' is given twice"),
        (ALIASES, "line 8.*100,000 values"),
        (CHAIN, "30 levels"),
        ("source: " + "[" * 100_000, "nesting"),
        ("pets: &p\n  ant: *p", r"line 3.*\*p must name a value"),
        ("source: !!bool foo", "line 2.*!!bool does not fit"),
        ("source: !!int [1]", "!!int does not fit"),
        ("pets: !!set {ant}", "!!set does not fit"),
        ("#" * 1_000_000, "1,000,000 bytes"),
    ],
    ids=lambda value: value[:30],
)
def test_a_patch_that_is_ambiguous_or_endless_is_refused(text, message):
    with pytest.raises(SapsimError, match=f"mine.yaml.*{message}"):
        patch(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("packs: {own: {pets: [ant, spider], foods: [apple]}}", "spider.*'tier-3' is empty"),
        ("packs: {own: {pets: [crab]}}", "no tier-1 pet"),
        ("packs: {own: {pets: [ant]}}\norder: [feint]", "Did you mean 'faint'"),
        (
            "packs: {own: {pets: [cricket]}}\npools: {few: [antt]}\n"
            "pets: {cricket: {ability: {pet: few}}}",
            "pools.few.*Did you mean 'ant'",
        ),
    ],
)
def test_a_fault_in_a_users_patch_names_that_file(text, message):
    with pytest.raises(SapsimError, match=f"^mine.yaml, pack own: .*{message}") as caught:
        patch(text, "own", base="0.46")
    assert "0.46.yaml" not in str(caught.value)


def test_a_fault_in_a_variant_names_the_variant():
    with pytest.raises(SapsimError, match=r"^variants.few, pack turtle: .*no tier-1 pet"):
        load_rules("0.16", "turtle", "few", {"remove": list(RULES.shop_pets)})
    with pytest.raises(SapsimError, match="'gold' is given twice"):
        load_rules("0.16", "turtle", "rich", {"gold": 9, "shop": {"Gold": 8}})


def test_latest_is_the_patch_with_the_highest_number(monkeypatch):
    assert load_rules(" Latest ") == load_rules(latest_patch())
    assert patch("", base="latest").pets == load_rules("latest").pets
    monkeypatch.setattr(patches, "patch_names", lambda: ["0.100", "0.48", "0.9", "article"])
    assert find_patch("latest").stem == "0.100"
