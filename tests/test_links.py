"""`sapsim battle LINK`. Keys and defaults follow robertley/SAP-Calculator at d165eb0a."""

import base64
import json
from urllib.parse import quote

import pytest
from click.testing import CliRunner

from sapsim.cli import main
from sapsim.formats.calculator import ADDRESS, UNNAMED, calculator_link
from sapsim.formats.calculator_state import MAX_BYTES, read_state
from sapsim.formats.calculator_teams import read_shared
from sapsim.formats.notation import read_battle_team
from sapsim.rules.patches import load_rules

ANT, PIG = {"n": "Ant", "a": 3, "h": 4}, {"n": "Pig", "a": 4, "h": 1}
SHORT = {"p": [ANT | {"e": 2, "eq": {"n": "Honey"}}, None, PIG], "o": [PIG], "oRA": 1}
LONG = {
    **{"playerPack": "Turtle", "playerToy": None, "playerToyLevel": "1", "logsEnabled": True},
    "playerPets": [
        {"name": "Ant", "attack": 3, "health": "4", "exp": 2, "equipment": "Honey"},
        {"name": None, "attack": 0, "health": 0},
        {"name": "Pig", "attack": 4, "health": 1, "abominationSwallowedPet1Level": 1},
    ],
    "opponentPets": [{"name": "Pig", "attack": 4, "health": 1, "equipment": None, "timesHurt": 0}],
    "opponentRollAmount": 1,
}


def code(state):
    text = state if isinstance(state, str) else json.dumps(state)
    return base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")


def run(*arguments):
    return CliRunner().invoke(main, ["battle", *arguments], catch_exceptions=False)


def ask(*arguments):
    done = run(*arguments, "--json")
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def test_our_links_are_read_back():
    a = "_, ant 3/4 L2 honey, _, ??? spooked mana2 [crystal ball, rolls 3, spent 12, lost]"
    b = "darwins fox used1 xp1, _, pig 0/1 [summons 2, transforms 1]"
    made = ask(a, b, "--pack", "unicorn", "--pack-b", "danger", "--turn", "3", "--link")
    read = ask(made["link"], "--link")
    rules = load_rules(whole=True)
    written = {"a": str(read_battle_team(a, rules)), "b": str(read_battle_team(b, rules))}
    assert read == made | written | {"turn": 3, "ignored": []}


def test_a_parrot_copies_the_pet_that_it_names_or_else_the_one_ahead():
    parrot = {"n": "Parrot", "a": 4, "h": 2}
    line = [parrot, ANT, None, parrot, parrot | {"pCP": "Deer"}]
    assert ask(ADDRESS + code({"p": line}))["a"].startswith(
        "parrot 4/2, ant 3/4, _, parrot 4/2 copy:ant, parrot 4/2 copy:deer ["
    )
    team = "parrot 4/2, ant 2/2, parrot 4/2 copy:deer"
    assert ask(ask(team, "pig", "--link")["link"])["a"] == team


def test_every_name_is_read_back():
    rules = load_rules("0.48", whole=True)
    names = {"{}": rules.pets, "ant {}": rules.perks, "ant [{} L2]": rules.toys}
    texts = [form.format(name) for form in names for name in names[form] if name not in UNNAMED]
    texts += [
        "beluga-whale swallowed:aye-aye, sarcastic-fringehead swallowed:ant [sold 2]",
        "abomination L2 copy:tuna copy:beluga-whale swallowed:pig hurts2",
        "abomination L2 copy:ant copy:worm-of-sand, parrot copy:beluga-whale swallowed:ant",
        "slime battles5, tuna hurts2, blue-jay eaten1, estemmenosuchus ailments3",
        "ant lemon worn1, pig maple-syrup worn2, pig melon-slice spare2",
    ]
    teams = [read_battle_team(text, rules) for text in texts]
    for team in teams:
        state = read_state(calculator_link(team, teams[0], rules, rules))
        assert read_shared(state, lambda pack: rules).teams == (team, teams[0])


@pytest.mark.parametrize(
    ("team", "message"),
    [
        ("ant lychee", "has no lychee"),
        ("ant weak strength2", "has no match for the strength of"),
        ("ant strawberry worn1", "has no match for the perk's uses of"),
        ("parrot copy:hippo used2", "has no match for the spent uses of"),
        ("parrot copy:tuna hurts3", "has no match for the hurts of"),
        ("pacific-fanfish, pig value9", "has no match for the added value of"),
        ("sheep, abomination copy:parrot", "has no match for the learned copying of"),
        ("sheep, parrot", "would copy the pet ahead, and here it has copied nothing"),
        ("abomination copy:ant copy:pig", "has no match for the copies beyond the level of"),
        ("whale swallowed:ant", "has no match for the swallowed pets of"),
        ("beluga-whale swallowed:ant swallowed:pig", "has no match for the swallowed pets of"),
    ],
)
def test_no_link_is_made_that_would_leave_something_out(team, message):
    assert message in run(team, "pig", "--link").stderr


@pytest.mark.parametrize(
    ("payload", "team", "ignored"),
    [
        (
            "eyJwIjpbeyJuIjoiV2hhbGUiLCJhIjozLCJoIjo3LCJiU1AiOiJNYW1tb3RoIn1dLCJvIjpbeyJuIjoiUGln"
            "IiwiYSI6NywiaCI6NX1dfQ",
            "whale 3/7",
            [],
        ),
        (
            "eyJwIjpbeyJuIjoiU2hlZXAiLCJhIjoyLCJoIjoyfSx7Im4iOiJQYXJyb3QiLCJhIjo0LCJoIjoyfV0sIm8i"
            "Olt7Im4iOiJQaWciLCJhIjo3LCJoIjo1fV19",
            "sheep 2/2, parrot 4/2 copy:sheep",
            [],
        ),
        (
            "eyJwIjpbeyJuIjoiQWJvbWluYXRpb24iLCJhIjo2LCJoIjo1LCJhU1AxIjoiQmVsdWdhIFdoYWxlIiwiYVNQ"
            "MUIiOiJNYW1tb3RoIiwiYVNQMiI6IkFudCJ9XSwibyI6W3sibiI6IlBpZyIsImEiOjcsImgiOjV9XX0",
            "abomination 6/5 swallowed:mammoth copy:beluga-whale",
            [],
        ),
        (
            "eyJwIjpbeyJuIjoiUGFycm90IiwiYSI6NCwiaCI6MiwicENQIjoiQWJvbWluYXRpb24iLCJhUFMiOltbIkRl"
            "ZXIiLG51bGwsbnVsbCxudWxsLG51bGwsbnVsbCxbXV1dfV0sIm8iOlt7Im4iOiJQaWciLCJhIjo3LCJoIjo1"
            "fV19",
            "parrot 4/2 copy:abomination",
            ["'parrot copy pet abomination swallowed pets' of A's parrot"],
        ),
        (
            "eyJwIjpbeyJuIjoiQWJvbWluYXRpb24iLCJhIjo2LCJoIjo1LCJhU1AxTCI6MiwiYVNQMSI6IlR1bmEiLCJh"
            "U1AxVCI6M31dLCJvIjpbeyJuIjoiUGlnIiwiYSI6NywiaCI6NX1dfQ",
            "abomination 6/5 hurts3 copy:tuna",
            ["'abomination swallowed pet 1 level' of A's abomination"],
        ),
    ],
    ids=["leftover prey", "blank copy", "learned prey", "copied lessons", "learned hurts"],
)
def test_links_from_the_calculators_own_encoder(payload, team, ignored):
    """Its `buildShareableLink` made them, from forms that were filled in for this test."""
    answer = ask(ADDRESS + payload)
    assert (answer["a"].partition(" [")[0], answer["ignored"]) == (team, ignored)


def test_a_blank_copy_is_a_missing_one_and_an_unknown_field_is_called_so():
    answer = ask(ADDRESS + code({"p": [ANT, {"n": "Parrot", "h": 2, "pCP": "", "zQ": 1}]}))
    assert "copy:ant" in answer["a"]
    assert answer["ignored"] == ["the unknown field 'zQ' of A's parrot"]


def test_a_hard_mode_toy_is_the_teams_toy():
    assert "[dice-cup, " in ask(ADDRESS + code({"p": [ANT], "o": [PIG], "pHT": "Dice Cup"}))["a"]


@pytest.mark.parametrize(
    "text",
    [
        ADDRESS + code(SHORT),
        f"sap-calculator.com/?c={quote(json.dumps(SHORT))}&other=1",
        ADDRESS + code(quote(json.dumps(SHORT))),
        f"SAPC1:{code(SHORT)}\n",
        json.dumps(LONG, indent=2),
    ],
    ids=["link", "query", "quoted", "token", "json"],
)
def test_each_form_is_read_with_the_calculators_defaults(text, tmp_path):
    (tmp_path / "saved").write_text(text, encoding="utf-8-sig")
    for source in text, str(tmp_path / "saved"):
        answer = ask(source)
        assert answer["a"] == "ant 3/4 L2 honey, _, pig 4/1 [rolls 4, spent 10]"
        assert answer["b"] == "pig 4/1 [rolls 1, spent 10]"
        assert (answer["turn"], answer["ignored"], answer["win"]) == (11, [], 1)


def test_options_replace_what_the_link_says():
    link = ADDRESS + code(SHORT | {"pP": "My Weekly", "oP": "Star"})
    assert "A's pack 'My Weekly' (--pack replaces it)" in run(link).stderr
    assert "0.48-turtle against 0.48-star, turn 2" in run(link, "--pack=turtle", "--turn=2").stdout


def test_all_that_cannot_stand_in_a_team_is_named_at_once():
    state = {"p": [ANT | {"n": "Snark"}], "o": [PIG | {"eq": {"n": "Gruel"}}], "oT": "Yo-Yo"}
    done = run(ADDRESS + code(state | {"pT": "Stick", "pHT": "Dice Cup"}))
    assert done.exit_code == 1 and done.stderr == (
        "Error: patch 0.48 cannot model A's pet 'Snark', A's second toy 'Dice Cup', "
        "B's perk 'Gruel', B's toy 'Yo-Yo'\n"
    )


def test_a_perk_has_the_uses_that_the_link_leaves_it():
    def read(uses):
        pig = {"n": "Pig", "a": 2, "h": 9, "eq": {"n": "Lemon"}, "eU": uses}
        return ask(ADDRESS + code({"p": [pig], "o": [PIG | {"a": 8, "h": 6}]}))

    assert [(read(uses)["loss"], read(uses)["ignored"]) for uses in (1, 2)] == [(1, []), (0, [])]
    assert read(3)["a"].startswith("pig 2/9 lemon spare1")
    assert read(0)["ignored"] == ["the 0 uses of the perk of A's pig"]


@pytest.mark.parametrize(
    ("pet", "team", "ignored"),
    [
        ({"n": "Parrot", "pCP": "Tuna", "tH": 5}, "parrot 1/2 copy:tuna", []),
        ({"n": "Abomination", "aSP1": "Tuna", "tH": 5}, "abomination 1/2 copy:tuna", []),
        ({"n": "Parrot", "pCP": "Hippo", "tc": 2}, "parrot 1/2 copy:hippo", []),
        ({"n": "Pig", "eq": "Garlic", "eU": 1}, "pig 1/2 garlic", ["1 uses of the perk"]),
        ({"n": "Pig", "eq": "Honey", "eU": 1}, "pig 1/2 honey", []),
        ({"n": "Abomination", "aSP1": "Parrot"}, "copy:parrot", ["what A's abomination copies"]),
    ],
)
def test_a_count_is_read_only_where_the_calculator_reads_it(pet, team, ignored):
    answer = ask(ADDRESS + code({"p": [ANT, pet | {"a": 1, "h": 2}], "o": [PIG]}))
    assert answer["a"].partition(" [")[0].endswith(team)
    assert all(words in told for words, told in zip(ignored, answer["ignored"], strict=True))


def test_a_werewolf_goes_by_the_setting_for_mana():
    assert ask(ask("werewolf 6/6", "pig 7/7", "--link")["link"])["ignored"] == []
    state = {"p": [{"n": "Werewolf", "a": 6, "h": 6}], "o": [PIG]}
    assert "'mana'" in ask(ADDRESS + code(state | {"t": 11}))["ignored"][0]
    assert ask(ADDRESS + code(state | {"t": 10}))["ignored"] == []


def test_past_ailments_count_on_neither_side_or_are_named():
    assert "ailments" not in ask(ask("woolly-rhino ailments2", "pig", "--link")["link"])["a"]
    state = {"p": [{"n": "Woolly Rhino", "a": 1, "h": 1, "aC": 2}], "o": [PIG]}
    assert ask(ADDRESS + code(state))["ignored"] == ["the past ailments of A's woolly-rhino"]


def test_what_is_left_out_is_named():
    done = run(ADDRESS + code({"p": [ANT | {"fDBB": 2}], "o": [PIG], "os": True}), "--json")
    ignored = json.loads(done.stdout)["ignored"]
    assert ignored == ["'friends died before battle' of A's ant", "the setting 'old stork'"]
    assert all(words in done.stderr for words in ignored)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (ADDRESS + code(SHORT)[:-9], "cut short or garbled"),
        (ADDRESS + "é!", "cut short or garbled"),
        (ADDRESS, "cut short or garbled"),
        (ADDRESS + code("[" * 100_000), "cut short or garbled"),
        (ADDRESS + "A" * MAX_BYTES, "the limit is 1,000,000"),
        ("https://sap-calculator.com/", "no '#c=' part"),
        (ADDRESS + code([1]), "holds no teams"),
        (ADDRESS + code({"p": 3}), "playerPets is wrong"),
        (ADDRESS + code({"p": [ANT] * 6}), "playerPets has 6 places"),
        (ADDRESS + code({"o": [ANT | {"a": "x"}]}), "opponentPets[0].attack is wrong"),
        (ADDRESS + code({"p": [ANT | {"h": 999}]}), "health must be from 1"),
        (ADDRESS + code({"p": [ANT], "pGS": 999}), "spent must be from 0"),
        (ADDRESS + code({"p": [ANT], "pRA": -1}), "playerRollAmount is wrong"),
        (ADDRESS + code({"p": [ANT], "t": 0}), "the turn must be"),
        ("missing.json", "cannot read missing.json"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_damaged_link_gets_one_message(source, message):
    done = run(source)
    assert done.exit_code == 1 and message in done.stderr and done.stderr.count("\n") == 1


def test_one_team_or_a_link_with_a_team_is_refused():
    assert "Missing argument 'B'" in run("ant 2/1, pig").stderr
    assert "give it alone" in run(ADDRESS + code(SHORT), "ant").stderr
