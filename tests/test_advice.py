"""`sapsim advise` and `sapsim chance` as players use them, and packs against each other."""

import csv
import json

import pytest
from click.testing import CliRunner
from experiment import rank_teams, solve_tree
from oracle import exact_odds

import sapsim
from sapsim.cli import main
from sapsim.formats.notation import read_team
from sapsim.rules.patches import load_rules
from sapsim.store import Tree
from sapsim.turn1.strategy.versus import cross_play

pytestmark = pytest.mark.slow

SHOP = "ant, fish, pig, apple"


@pytest.fixture(scope="module")
def where(make_tree):
    return {"patch": "0.16", "results": make_tree("0.16", "turtle", solved=True).folder.parent}


def run(where, *arguments):
    return CliRunner().invoke(
        main, [*arguments, "--patch", "0.16", "--results", str(where["results"])]
    )


def values(advice):
    return {choice.action: choice.value for choice in advice}


def test_every_legal_action_is_listed_best_first(where):
    result = run(where, "advise", "--shop", "🍎", "--team", "fish, ant, fish", "--json")
    assert result.exit_code == 0, result.output
    advice = json.loads(result.output)
    assert advice["gold"] == 1
    assert {choice["action"] for choice in advice["actions"]} == {
        *("end", "sell 1", "sell 2", "sell 3", "merge 1 into 3", "merge 3 into 1", "roll"),
        "roll keeping apple",
    }


def test_actions_name_places_in_the_players_own_order(where):
    one = values(sapsim.advise("ant, apple", "ant, pig", 4, **where))
    other = values(sapsim.advise("ant, apple", "pig, ant", 4, **where))
    assert one["feed apple to 1"] == other["feed apple to 2"]
    assert one["sell 1"] == other["sell 2"] != other["sell 1"]
    assert one["buy ant onto 1"] == other["buy ant onto 2"]
    assert list(one.values()) == sorted(one.values(), reverse=True)


def test_ending_against_one_team_gives_the_best_orders_odds(where):
    advice = sapsim.advise("apple", "cricket, ant, fish", against="3x mosquito", **where)
    (end,) = (choice for choice in advice if choice.action == "end")
    assert (end.win, end.draw, end.loss) == pytest.approx(
        sapsim.odds(end.order, "3x mosquito", "0.16")
    )
    for order in ("fish, ant, cricket", "ant, cricket, fish", "cricket, fish, ant"):
        win, _, loss = sapsim.odds(order, "3x mosquito", "0.16")
        assert end.value >= win - loss - 1e-12


def test_ending_against_the_uniform_field_gives_the_leaderboards_rates(where):
    advice = sapsim.advise("apple", "cricket, ant, fish", against="uniform", **where)
    assert (advice[0].action, advice[0].order) == ("end", "fish 2/3, ant 2/1, cricket 1/2")
    assert advice[0].win == pytest.approx(0.932871, abs=5e-7)  # from a separate plain model


@pytest.mark.parametrize("gold", [["--gold", "0"], ["--gold", "1"], [], ["--shop", ""]])
def test_the_final_order_needs_no_shop(where, gold):
    result = run(where, "advise", "--team", "cricket, ant, fish", *gold, "--json")
    with_shop = sapsim.advise("apple", "cricket, ant, fish", **where)
    (end,) = (choice for choice in with_shop if choice.action == "end")
    (only,) = json.loads(result.output)["actions"]
    assert (only["action"], only["order"], only["value"]) == ("end", end.order, end.value)


@pytest.mark.parametrize("position", [[], ["--team", "ant", "--gold", "7"]])
def test_the_shop_is_needed_while_there_is_gold(where, position):
    result = run(where, "advise", *position)
    assert result.exit_code == 1 and "give the shop" in result.output


@pytest.mark.parametrize(
    "team", ["cricket, ant, fish", "ant, fish, cricket", "pig, horse, cricket"]
)
def test_orders_that_tie_go_by_their_rank(where, team):
    advice = run(where, "advise", "--team", team, "--against", "duck", "--json")  # all orders win
    (end,) = json.loads(advice.output)["actions"]
    profile = json.loads(run(where, "team", team, "--json").output)
    assert (end["win"], end["order"]) == (1, profile["orders"][0]["team"])


@pytest.mark.parametrize(
    "shop",
    [
        "ant, frozen fish, pig, Frozen apple",
        "ant (frozen), fish 2/3 frozen, pig [frozen], apple",
        "ant, frozen 🐟, ❄️pig, apple",
    ],
)
def test_a_frozen_offer_is_like_any_other(where, shop):
    assert sapsim.advise(shop, "", 9, **where) == sapsim.advise(SHOP, "", 9, **where)


def test_the_equilibriums_own_file_is_the_default_opponent(where):
    file = where["results"] / "0.16-turtle/equilibrium.csv"
    from_file = values(sapsim.advise(SHOP, against=file, **where))
    assert from_file == pytest.approx(values(sapsim.advise(SHOP, **where)), abs=1e-10)


@pytest.mark.parametrize(
    "content",
    [
        b'team,weight\n"ant, fish",3\n3x pig,1\n',
        b"\xef\xbb\xbfMy rivals\r\n\r\nTeam;Weight\r\nant, fish;0,75\r\n3x pig;0,25\r\n;\r\n",
        "share\tteam\n75%\tant, fish\n25%\tpig, pig, pig\n".encode("utf-16"),
        b"ant, fish\nant, fish\n3x pig\nant, fish\n",
    ],
)
def test_opponent_files_as_people_save_them(where, tmp_path, content):
    (tmp_path / "rivals.csv").write_bytes(content)
    advice = sapsim.advise("apple", "3x ant", against=tmp_path / "rivals.csv", **where)
    (end,) = (choice for choice in advice if choice.action == "end")
    wins = [sapsim.odds("3x ant", rival, "0.16")[0] for rival in ("ant, fish", "3x pig")]
    assert end.win == pytest.approx(0.75 * wins[0] + 0.25 * wins[1])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("team,weight\nant, fish,3\n", "line 2.*double quotes"),
        ("team,weight\nant,-1\n", "line 2.*0 or more"),
        ("team,weight\nantt,1\n", "line 2.*Did you mean 'ant'"),
        ("team;weight\nant;0,5\npig;1.200\n", "line 3.*could be whole or decimal"),
        ("ant,3\n", "header line"),
        ("team,weight\nant,0\n", "above 0"),
    ],
)
def test_bad_opponent_files_name_the_line(where, tmp_path, content, message):
    (tmp_path / "rivals.csv").write_text(content)
    with pytest.raises(sapsim.SapsimError, match=message):
        sapsim.advise(SHOP, against=tmp_path / "rivals.csv", **where)


@pytest.mark.parametrize(
    ("shop", "team", "gold", "message"),
    [
        ("ant, fish, pig, duck", "", None, "4 pets, but there are slots for 3"),
        ("ant, fish, apple", "", None, r"it has 2 pet\(s\) and 1 food\(s\), but there would be 3"),
        ("ant, fish, rat, apple", "", None, "level-up reward"),
        ("ant 2/2, fish, pig, apple", "", None, "nothing can have put ant 2/2"),
        ("ant, fsh, pig, apple", "", None, "Did you mean 'fish'"),
        ("ant, rat, apple", "fish L2", None, "If you have 0 gold left, give the gold"),
        (SHOP, "", 11, "cannot leave 11 gold"),
        (SHOP, "ant", 9, "cannot leave 9 gold. It can leave: 0, 1, 2, 3, 4, 5, 6, 7"),
        (SHOP, "4x ant", None, "cannot build.*nearest"),
        (SHOP, "fish 3/4", 3, r"several states(?s:.*)fish 3/4 xp0 temp0/0\n  fish 3/4 xp1 temp0/0"),
    ],
)
def test_unreachable_positions_say_why(where, shop, team, gold, message):
    with pytest.raises(sapsim.SapsimError, match=message):
        sapsim.advise(shop, team, gold, **where)


def test_experience_and_buffed_offers_can_be_given(where):
    assert "buy fish onto 1" in values(sapsim.advise(SHOP, "fish 3/4 xp1", 3, **where))
    assert "buy ant" in values(sapsim.advise("ant 2/2, fish 2/4, apple", "", 8, **where))


@pytest.mark.parametrize(
    ("pack", "keep", "shop", "team", "gold"),
    [
        ("star", ["pheasant"], "3x pheasant, strawberry", "pheasant", 4),
        ("unicorn", ["bunyip", "cuddle-toad"], "3x bunyip, pumpkin", "bunyip [witch-broom]", 2),
    ],
)
def test_every_listed_state_can_be_typed_back(make_tree, pack, keep, shop, team, gold):
    gone = [name for name in load_rules("0.46", pack).shop_pets if name not in keep]
    changes = {"remove": gone, "switches": {"level_up_reward": False}}
    tree = make_tree("0.46", pack, "advised", changes, solved=True)
    where = {"patch": "0.46", "pack": pack, "variant": "advised", "results": tree.folder.parent}
    if pack == "unicorn":  # against this one, it matters how often the Bunyip has seen a roll
        where["against"] = "cuddle-toad 2/9"

    def answers(team):
        try:
            return [sapsim.advise(shop, team, gold, **where)]
        except sapsim.SapsimError as error:
            _, *ways = str(error).split("\n")
            assert len(ways) > 1 and team not in ways, error
            return [answer for way in ways for answer in answers(way)]

    assert len(answers(team)) > 1


def test_counts_that_no_pet_reads_change_nothing(where):
    assert sapsim.advise(SHOP, "ant [rolls 1]", 6, **where) == sapsim.advise(
        SHOP, "ant", 6, **where
    )


def test_a_blank_opponent_and_a_listed_shop_are_refused(where):
    with pytest.raises(sapsim.SapsimError, match="opponent is blank"):
        sapsim.advise(SHOP, against=" ", **where)
    with pytest.raises(sapsim.SapsimError, match="one piece of text"):
        sapsim.advise(SHOP.split(", "), **where)


def test_a_tree_does_not_answer_for_a_patch_file_edited_since(tmp_path):
    patch = tmp_path / "mine.yaml"
    patch.write_text('base: "0.16"\nsource: a test\nshop: {gold: 6}\n')
    tree = Tree(tmp_path / "mine-turtle")
    rank_teams(load_rules(patch, "turtle"), tree)
    solve_tree(tree)
    assert sapsim.advise(SHOP, patch=str(patch), results=tmp_path)
    patch.write_text('base: "0.16"\nsource: a test\nshop: {gold: 3}\n')
    with pytest.raises(sapsim.SapsimError, match=r"other rules than.*sapsim run"):
        sapsim.advise(SHOP, patch=str(patch), results=tmp_path)
    assert sapsim.chance("ant, fish", str(patch), results=tmp_path) == 0  # two pets cost 6


def test_a_missing_tree_says_how_to_make_it(tmp_path):
    result = run({"results": tmp_path}, "advise", "--shop", SHOP)
    assert result.exit_code == 1 and "sapsim run --patch 0.16 --pack turtle" in result.output


def test_a_team_that_cannot_be_built_has_chance_zero_and_neighbours(where):
    answer = json.loads(run(where, "chance", "fish 9/9, ant, cricket", "--json").output)
    assert answer["chance"] == 0
    assert answer["nearest"][0]["team"] == "fish 2/3, ant 2/1, cricket 1/2"
    assert "buy rat 4/7" in run(where, "chance", "rat 4/7").output


def test_cross_play_weighs_single_battles_by_both_equilibria(make_tree, tmp_path):
    gone = {pack: list(load_rules("0.46", pack).shop_pets[1::2]) for pack in ("golden", "turtle")}
    trees = [
        make_tree("0.46", pack, "poor", {"gold": 6, "remove": pets}, solved=True)
        for pack, pets in gone.items()
    ]
    cross_play(trees, tmp_path / "cross.csv")
    rows = {(row["a"], row["b"]): row for row in csv.DictReader((tmp_path / "cross.csv").open())}
    assert len(rows) == 4
    packs = [tree.read_rules() for tree in trees]
    ours, theirs = (
        [
            (read_team(team, rules), share)
            for team, share in sapsim.load(tree.folder).equilibrium.rows()
        ]
        for tree, rules in zip(trees, packs, strict=True)
    )
    mirror = sum(p * q * exact_odds(a, b, packs[0]).win for a, p in ours for b, q in ours)
    assert float(rows["0.46-golden-poor", "0.46-golden-poor"]["win"]) == pytest.approx(mirror)
    win = sum(p * q * exact_odds(a, b, *packs).win for a, p in ours for b, q in theirs)
    assert float(rows["0.46-golden-poor", "0.46-turtle-poor"]["win"]) == pytest.approx(
        win, abs=1e-11
    )
    assert float(rows["0.46-turtle-poor", "0.46-golden-poor"]["loss"]) == pytest.approx(
        win, abs=1e-11
    )
