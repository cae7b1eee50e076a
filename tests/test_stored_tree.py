"""Every later version must go on opening the trees of format 1.

`results` was made at commit 9e98941, with `sapsim run --configfile config.yaml` in tests/format-1.
Its logs, report and shop depths were then deleted, with .snakemake and results/.kernels. The
archive was made at 598c0ce by the targets `all league balance`, from the config in it, and has lost
its logs, pages and last generation. Do not make either again: they stand for the trees that users
keep.
"""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import sapsim
from sapsim.cli import main
from sapsim.league import kept
from sapsim.league.stored import LeagueFiles
from sapsim.store import files

RESULTS = Path(__file__).parent / "format-1" / "results"


def ask(*arguments):
    where = ("--patch", "tiny", "--results", str(RESULTS), "--json")
    result = CliRunner().invoke(main, [*arguments, *where], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_load():
    results = sapsim.load(RESULTS / "tiny-turtle")
    assert (results.tree.record.format, results.tree.record.upgraded_from) == (2, 1)
    assert len(results.teams) == results.summary["teams_ranked"]
    assert results.win.mean(axis=1) == pytest.approx(results.leaderboard["win"].to_numpy())
    assert results.equilibrium["share"].sum() == pytest.approx(1)
    # Worked out: the two trade blows, and only the Cricket leaves a pet behind.
    cricket, ant = map(results.teams.index, ("cricket 2/3", "ant 3/2"))
    assert results.win[cricket, ant] == 1


def test_chance():
    # Six gold leave no roll, so the opening shop needs an Ant among three pets, and Honey.
    assert ask("chance", "ant 2/1 honey")["chance"] == pytest.approx((1 - (2 / 3) ** 3) / 2)


def test_advise():
    actions = ask("advise", "--shop", "ant, cricket, mosquito, apple")["actions"]
    values = {action["action"]: action["value"] for action in actions}
    assert {"buy ant", "buy cricket", "buy mosquito", "end"} <= set(values)
    assert values["end"] == pytest.approx(-1)  # an empty team loses


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def later(tmp_path, monkeypatch):
    """The working folder is that of a user of 598c0ce."""
    shutil.unpack_archive(RESULTS.with_name("598c0ce.tar.xz"), tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "results"


def say(*arguments):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_a_later_tree_opens_with_its_league_and_sweeps_and_nothing_is_written(later):
    before, results = contents(later), sapsim.load(later / "runs-turtle")
    assert results.teams[:2] == ["cricket 2/4", "mosquito 2/2 honey"]
    assert (results.summary["teams_found"], results.win.sum()) == (19, 7)
    assert results.league.teams["turn"].min() == 1
    assert "buy ant" in say("advise", "--patch", "runs", "--turn", "2", "--shop", "ant, apple")
    both = json.loads(say("compare", "turtle", "ant-attack-up-1", "--patch", "runs", "--json"))
    worths = [item["worth"] for t in both["trees"] for item in t["items"] if item["item"] == "ant"]
    assert worths == pytest.approx([0.611842105262, 0.657894736842])
    (listed,) = json.loads(say("leagues", "--json"))["leagues"]
    assert listed["in_use"] and listed["work"]
    assert contents(later) == before


@pytest.mark.slow
def test_an_older_league_survives_a_stop_at_any_write_of_its_replacement(
    later, tiny_league, monkeypatch
):
    folder = later / "runs-turtle/league"
    name, old = LeagueFiles(folder).name, LeagueFiles(folder).teams.read_bytes()
    shutil.copytree(tiny_league.folder / "kept", folder / "kept")
    rename, allowed = files.os.replace, []

    def rename_until_stopped(*paths):
        if not allowed:
            raise KeyboardInterrupt
        allowed.pop()
        rename(*paths)

    monkeypatch.setattr(files.os, "replace", rename_until_stopped)
    for writes in range(1, 40):
        allowed[:] = range(writes)
        try:
            kept.use(tiny_league.name, LeagueFiles(folder))
            break
        except KeyboardInterrupt:
            leagues = {each.name: each for each in kept.kept_leagues(LeagueFiles(folder))}
            assert leagues[name].teams.read_bytes() == old
            used = LeagueFiles(folder)
            assert used.agent.read_bytes() == leagues[used.name].agent.read_bytes()
    assert writes > 5 and LeagueFiles(folder).name == tiny_league.name
    allowed[:] = range(99)
    say("leagues", "use", name)
    assert (folder / "teams.parquet").read_bytes() == old
