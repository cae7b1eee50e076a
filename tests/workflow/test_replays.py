"""The target `replays`, on games that our own code has written."""

import polars as pl
import pytest
from replay_files import PRIVATE, board, write_replay

from sapsim.replays.folder import CHUNK_FILES

from .harness import jobs_in


@pytest.mark.slow
def test_a_new_replay_redoes_only_its_chunk(fresh):
    def add(game, version=45):
        battle = board("goose", 1, "golden"), board("goose", 1, "danger"), "draw", game
        write_replay(games / "deep" / f"{PRIVATE[1]} {{{game}}}.json", [battle], version=version)

    games, results = fresh.folder / "my {games}'", fresh.results / "replays"
    assert "needs a folder of replays" in fresh.run("replays", ok=False)
    fresh.write("config/config.yaml", f'replays: "{games.name}"\n')
    for game in range(CHUNK_FILES + 1):
        add(game, version=45 if game < 3 else 31)
    said = fresh.run("replays")
    assert "0 of 3 battles are impossible" in said and "of 0.31, which sapsim lacks" in said
    assert pl.read_parquet(results / "battles.parquet")["chance"].to_list() == [1, 1, 1]
    (games / "deep").rename(games / "moved")
    assert fresh.due("replays") == set()

    add(1000)
    jobs = jobs_in(fresh.run("replays"))
    assert jobs["replays_chunk", ""] == 1 and ("replays_shop", "") not in jobs
    assert pl.read_parquet(results / "teams.parquet").height == 8
    assert pl.read_parquet(results / "turns.parquet")["verdict"].to_list() == ["unjudged"] * 302
    assert len([*results.glob("work/chunk-*")]) == 2
    texts = [path for path in fresh.results.rglob("*.*") if path.suffix in (".log", ".html")]
    assert not any(PRIVATE[1] in path.read_text("utf-8") for path in texts)

    fresh.append("config/config.yaml", "league: {opponents: results/replays/teams.parquet}\n")
    assert "Run `replays` alone first" in fresh.run("replays", "league", "--dry-run", ok=False)
    (results / "teams.parquet").write_bytes(b"cut")
    assert "teams.parquet is cut short or corrupted" in fresh.run("replays", ok=False)
    (results / "teams.parquet").unlink()
    fresh.run("replays")
    assert pl.read_parquet(results / "teams.parquet").height == 8


@pytest.mark.slow
def test_rules_that_no_replay_is_judged_by_are_named_at_the_dry_run(fresh):
    write_replay(
        fresh.folder / "games" / "one.json", [(board("ant", 1), board("pig", 1), "loss", 1)]
    )
    fresh.write("mine.yaml", 'base: "0.45"\npets: {ant: {attack: 9}}\n')
    fresh.write("config/config.yaml", "replays: games\npatch: mine.yaml\n")
    assert "cannot use mine.yaml" in fresh.run("replays", "--dry-run", ok=False)
    fresh.write("config/config.yaml", "replays: games\nvariants: {rich: {gold: 11}}\n")
    assert "Skipped: the variant rich" in fresh.run("replays", "--dry-run")
