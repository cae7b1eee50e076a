"""From replays to tables and a page, on games that our own code has played."""

import json

import polars as pl
import pytest
from recorded_runs import Recorder
from replay_files import PRIVATE, board, number, played, replay, write_replay

from sapsim.formats.notation import read_battle_team
from sapsim.replays import agreement, best_play, chances, field, first_turn, tables
from sapsim.replays.folder import chunks_of, find_replays
from sapsim.replays.openings import Opening
from sapsim.replays.packs import all_pets
from sapsim.report.replays import PAGE, write_report
from sapsim.rules.patches import load_rules
from sapsim.turn1.strategy.opponents import chances_against

PETS = ["ant", "mosquito", "cricket", "horse", "dolphin", "peacock", "flamingo", "pig honey"]


def gathered(folder, most=1000):
    """The tables of the replays in `folder`/in."""
    chunks = chunks_of(find_replays(folder / "in"), most)
    made = [folder / f"chunk-{number}" for number in range(len(chunks))]
    for files, place in zip(chunks, made, strict=True):
        tables.check_chunk(files, place)
    tables.gather(made, folder)
    return pl.read_parquet(folder / tables.BATTLES)


def judged(folder, battles):
    write_replay(folder / "in" / "game.json", battles)
    return gathered(folder)


def test_each_battle_counts_once_whatever_the_chunks(tmp_path):
    battles = [(board("mosquito, ant"), board("pig 2/2, cricket"), "loss", n) for n in (1, 2)]
    battles.append((board("fish", 2), board("pig 1/1", 2, Clon=True), "win", 3))
    write_replay(tmp_path / "in" / "ours.json", battles)
    write_replay(tmp_path / "in" / "theirs.json", battles[:2], mirrored=True)
    found = gathered(tmp_path)
    assert found.equals(gathered(tmp_path, most=1))
    assert sorted(found["turn"]) == [1, 1, 2] and found["samples"].sum() == 0
    assert pl.read_parquet(tmp_path / tables.TEAMS).height == 5  # the stand-in is no team


def test_the_files_of_one_lobby_are_one_game(tmp_path):
    (tmp_path / "in").mkdir()
    for seed, match in enumerate(["lobby", "lobby", "other", None, None]):
        game = replay([(board("ant"), board("pig"), "draw", seed)]) | {"MatchId": match}
        (tmp_path / f"in/{seed}.json").write_text(json.dumps(game))
    assert sorted(gathered(tmp_path)["game"].value_counts()["count"]) == [1, 1, 1, 2]


def test_arena_runs_are_games_of_their_own_whatever_their_match(tmp_path):
    (tmp_path / "in").mkdir()
    for seed in range(3):
        game = replay([(board("ant"), board("pig"), "draw", seed)]) | {"MatchId": "m", "Mode": 1}
        (tmp_path / f"in/{seed}.json").write_text(json.dumps(game))
    assert gathered(tmp_path)["game"].n_unique() == 3


@pytest.mark.slow
def test_a_replay_that_is_saved_twice_has_its_offers_counted_once(tmp_path):
    def offers(most):
        gathered(tmp_path, most)
        return pl.read_parquet(tmp_path / tables.OFFERS)

    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.json").write_text(text := json.dumps(Recorder("turtle", 0).replay(2)))
    once = offers(1)
    (tmp_path / "in/a (1).json").write_text(json.dumps(json.loads(text), indent=1))
    assert once["seen"].sum() >= 4 and once.equals(offers(1)) and once.equals(offers(2))


def test_the_real_teams_are_a_field_even_with_a_sloth_among_them(tmp_path, capsys):
    judged(tmp_path, [(board("ant, _, fish"), board("sloth, pig"), "win", 1)])
    teams, rules = [read_battle_team("pig 1/1", all_pets("0.48"))], load_rules("0.48")
    win, loss = chances_against(tmp_path / tables.TEAMS, teams, None, rules)
    assert (win[0], loss[0]) == (0, 1)
    assert "leaving out 1 of 2 teams" in capsys.readouterr().err


def test_a_weekly_pack_draws_from_its_own_pets(tmp_path):
    """Spider leaves a 2/2 of tier 3. A Sheep's Rams then win, and a Giraffe draws."""
    battles = [
        (board("spider 1/1", 3, "weekly", ["ant", "spider", pet]), board("pig 2/3", 3), "win", seed)
        for seed, pet in enumerate(("sheep", "giraffe"))
    ]
    assert judged(tmp_path, battles).select("chance", "draw").rows() == [(1, 0), (0, 1)]


def test_a_rare_result_is_sought_harder_before_it_is_called_impossible(tmp_path, monkeypatch):
    monkeypatch.setattr(chances, "QUICK_WORK", 1)
    monkeypatch.setattr(chances, "QUICK_SAMPLES", 1)
    teams = board("mosquito 2/1"), board("pig 1/1, duck 1/2")  # a draw if the shot hits Pig
    found = judged(tmp_path, [(*teams, result, n) for n, result in enumerate(("draw", "loss"))])
    assert found.select("chance", "samples").rows() == [(0.5, 0), (0.5, 0)]


def test_right_rules_are_calibrated_and_surprise_nobody(tmp_path):
    battles = judged(tmp_path, played(300, PETS)).lazy()
    found, bands = agreement.agreement(battles), agreement.calibration(battles)
    assert found.battles == 300 and found.impossible == 0 and abs(found.z) < 3
    assert ((bands["observed"] - bands["expected"]).abs() < 2 * bands["error"]).all()
    assert agreement.surprises(battles)["surprise"].max() < 5


@pytest.mark.parametrize(
    ("changes", "item"),
    [
        ({"pets": {"mosquito": {"ability": {"amount": 2}}}}, ("pet", "mosquito")),
        ({"pets": {"flamingo": {"ability": {"attack": 3, "health": 3}}}}, ("pet", "flamingo")),
    ],
)
def test_the_ranking_finds_a_planted_fault(tmp_path, changes, item):
    top = agreement.surprises(judged(tmp_path, played(300, PETS, changes)).lazy()).row(0)
    assert top[:2] == item and top[4] > 10 and top[5] > 2


@pytest.mark.parametrize("result", ["win", "loss"])
def test_the_survivors_are_held_against_the_rules(tmp_path, result):
    def game(seed, left):
        sides = [board("fish 9/9, ant, pig"), board("duck 1/1")][:: 1 if result == "win" else -1]
        as_seen = [{"Enu": number("pets", name)} for name in left[:: -1 if result == "win" else 1]]
        later = board("pig", 2, PrES2=as_seen), board("pig", 2), "draw", seed + 10
        return write_replay(tmp_path / f"{seed}.json", [(*sides, result, seed), later])

    lists = ["fish", "ant", "pig"], ["pig", "ant", "fish"], ["ant", "pig"]
    tables.check_chunk([game(*each) for each in enumerate(lists)], tmp_path)
    battles = pl.read_parquet(tmp_path / tables.BATTLES)
    assert battles.filter(turn=1)["survivors"].to_list() == list(map(" ".join, lists))
    assert battles["survivors_explained"].to_list() == [True, None, False, None, False, None]
    found = agreement.agreement(battles.lazy())
    assert (found.impossible, found.other_survivors, found.with_survivors) == (0, 2, 3)
    assert agreement.surprises(battles.lazy())["surprise"][0] > 10


def test_survivors_that_luck_can_make_too_many_of_get_no_verdict(tmp_path):
    later = board("pig", 2, PrES2=[{"Enu": number("pets", "pig")}]), board("pig", 2), "draw", 2
    first = board("orca 9/1 L3, orca 9/9", pack="star"), board("duck 1/1"), "win", 1
    tables.check_chunk([write_replay(tmp_path / "a.json", [first, later])], tmp_path)
    assert pl.read_parquet(tmp_path / tables.BATTLES)["survivors_explained"][0] is None


def test_a_battle_has_the_lives_that_its_sides_had_left(tmp_path):
    lives = [({"LiMa": 6, "LoPs": 5}, {"LiMa": 6}), ({"LiMa": 5, "LoPs": 3}, {})]
    battles = [(board("pig", **a), board("ant", **b), "draw", n) for n, (a, b) in enumerate(lives)]
    found = judged(tmp_path, battles).select("lives", "lives_b", last=agreement.LAST_LIFE)
    assert found.rows() == [(1, 6, True), (2, 0, False)]


def test_the_figures_of_agreement_by_hand():
    rows = [(0.75, 0, 0.25, "win"), (0.75, 0, 0.25, "loss"), (1, 0, 0, "loss"), (1, 0, 0, "win")]
    battles = pl.DataFrame(
        rows, dict.fromkeys(("win", "draw", "loss"), float) | {"result": str}, orient="row"
    )
    battles = battles.with_columns(chance=pl.Series([0.75, 0.25, 0, 1]), samples=10).lazy()
    battles = battles.with_columns(survivors_explained=pl.Series([True, None, False, True]))
    assert agreement.agreement(battles) == (4, 4, 1, 1, 3, 1, 2, 1, 1.5, pytest.approx(0.375**0.5))
    bands = agreement.calibration(battles).select("count", "expected", "observed")
    assert bands.rows() == [(2, 0.25, 0.5), (2, 0.75, 0.5)]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """30 games in which Golden's giant meets Turtle's dwarf, and two files that are skipped."""
    folder = tmp_path_factory.mktemp("replays")
    for game in range(30):
        turns = [
            (
                board("bulldog, goose, _, goose", 1, "golden"),
                board("goose 9/9", 1, "golden"),
                "loss",
            ),
            (
                board("goose 50/50", 2, "golden"),
                board("pig 1/1" + ", ant 1/1" * (game % 2), 2),
                "win",
            ),
        ]
        battles = [(*turn, game) for turn in turns]
        write_replay(folder / "in" / str(game) / f"{PRIVATE[1]} <b>.json", battles)
    write_replay(folder / "in" / "<i>old.json", battles, version=31)
    (folder / "in" / "cut.json").write_text("{")
    gathered(folder)
    field.score_fields(folder / tables.TEAMS, folder)
    (opening,) = tables.openings_in(folder / tables.TEAMS)
    assert opening == ("golden", ("0.45",), True)
    best_play.search(opening.rules, folder)
    shops = {opening._replace(solved=False): folder}
    first_turn.write_comparisons(shops, folder / tables.TEAMS, folder / "first.json")
    assert "1 are of 0.31" in write_report(folder, folder, folder / "first.json", folder)
    return folder


def test_every_table_has_a_checksum(site):
    tables = list(site.rglob("*.parquet"))
    assert tables and all(b"sapsim-sha256" in path.read_bytes() for path in tables)


def test_shares_and_scores(site):
    pets = pl.read_parquet(site / field.PETS).filter(turn=2)
    assert pets.select("pet", "share").rows() == [("goose", 1), ("ant", 0.5), ("pig", 1)]
    assert pets["share_error"][1] == pytest.approx(0.1685, abs=1e-4)  # Wilson's, for 15 of 30
    goose = pets.row(0, named=True)
    assert abs(goose["score"] - 30 / 59) < 0.1 and 0 < goose["error"] < 0.1
    packs = pl.read_parquet(site / field.PACKS).filter(pl.col("pack_b") != field.ALL, turn=2)
    assert packs.select("pack", "score").rows() == [("golden", 1), ("turtle", -1)]


def test_a_large_field_is_sampled_but_its_shares_are_whole(site, tmp_path, monkeypatch):
    monkeypatch.setattr(field, "MOST_TEAMS", 50)
    assert field.score_fields(site / tables.TEAMS, tmp_path) == 2 * 50 * field.OPPONENTS // 2
    assert pl.read_parquet(tmp_path / field.PETS).filter(turn=2, pet="pig")["teams"].item() == 30


def test_a_team_that_the_search_lacks_is_named(site):
    opening = Opening("golden", ("0.45",), False)
    found = first_turn.compare(opening, site / tables.TEAMS, site)
    assert (found.teams, found.missing, found.spaced) == (60, 30, 30)
    assert found.examples == ["goose 9/9"] and found.pets == {"goose": 1, "bulldog": 0.5}


def test_a_team_of_a_weekly_pack_is_sought_in_that_pack(tmp_path):
    def weekly(team, *deck, foods=()):
        return board(team, 1, "weekly", deck, foods)

    battles = [
        (weekly("ant 2/4", "ant", foods=["peach"]), weekly("ant 2/4", "ant"), "draw", 1),
        (weekly("ant 3/2", "ant", "beaver"), weekly("quoll, ant", "ant", "quoll"), "loss", 2),
    ]
    judged(tmp_path, battles)
    (found,) = first_turn.write_comparisons({}, tmp_path / tables.TEAMS, tmp_path / "first.json")
    assert (found.teams, found.missing, found.refused, found.examples) == (4, 1, 1, ["ant 2/4"])


@pytest.mark.slow
def test_one_team_against_best_play_and_the_best_answer(site, tmp_path):
    opening = Opening("golden", ("0.45",), True)
    best_play.solve(opening.rules, tmp_path)
    found = pl.read_parquet(tmp_path / best_play.FOUND)
    assert (found["share"] * found["value"]).sum() == pytest.approx(0, abs=1e-9)
    cost = first_turn.compare(opening, site / tables.TEAMS, tmp_path).cost
    own = found.filter(team="bulldog 1/4, goose 2/2, goose 2/2")["value"].item()
    assert cost.real.value == pytest.approx(own) and cost.best_answer.value >= -own


def test_no_output_names_a_player(site):
    texts = [pl.read_parquet(path).write_json() for path in site.rglob("*.parquet")]
    texts += [(site / name).read_text() for name in (PAGE, "first.json")]
    assert not [private for private in PRIVATE for text in texts if private in text]


def test_files_that_are_all_skipped_still_get_a_page(tmp_path):
    write_replay(
        tmp_path / "in" / "game.json", [(board("ant"), board("ant"), "draw", 1)], version=9
    )
    assert gathered(tmp_path).is_empty()
    field.score_fields(tmp_path / tables.TEAMS, tmp_path)
    assert tables.openings_in(tmp_path / tables.TEAMS) == []
    first_turn.write_comparisons({}, tmp_path / tables.TEAMS, tmp_path / "first.json")
    write_report(tmp_path, tmp_path, tmp_path / "first.json", tmp_path)
    assert "No battle could be judged" in (tmp_path / PAGE).read_text()


@pytest.mark.slow
def test_the_page_in_a_browser(site, browser):
    page, faults = browser.new_page(viewport={"width": 390, "height": 800}), []
    page.on("pageerror", faults.append)
    page.goto((site / PAGE).as_uri())
    page.select_option("#pack", "turtle")
    page.reload()
    assert page.locator("#pets tbody th").all_inner_texts() == ["Pig", "Ant"]
    assert "+100" in page.inner_text("#packs") and "<i>old.json" in page.inner_text("#reasons")
    assert "1 of patch 0.31" in page.inner_text("header")
    assert page.evaluate("document.documentElement.scrollWidth") == 390 and not faults
