"""The workflow from a fresh checkout: its shape, and the figures that it gives."""

import csv
import json
import re

import pytest
import zstandard

import sapsim
from sapsim.rules.patches import load_rules
from sapsim.store import Tree

from .harness import PUPPY, SNAKEMAKE, TABLES, TURTLE, TURTLE_ONLY, call, jobs_in, tables

STAGES = {"compile", "resolve_rules", "shop", "teams", "classes", "battles", "aggregate"}
STAGES |= {"positions", "build_chances", "solve", "report", "publish", "comparison"}
RANKING = TABLES[:3]


def test_a_dry_run_shows_every_job_of_the_default_config(fresh):
    output = call(*SNAKEMAKE, "-n", cwd=fresh.folder)
    jobs = jobs_in(output)
    assert {rule for rule, _ in jobs} == STAGES
    assert {tree for _, tree in jobs} == {"", "article-turtle", "0.16-turtle", "0.48-turtle"}
    assert 12 <= jobs["shop", "0.48-turtle"] <= 15  # its search ends at depth 11
    assert jobs["battles", "0.48-turtle"] == 8
    assert len(re.findall(r"^ +log: ", output, re.M)) == jobs.total()
    assert len(re.findall(r"resources: (?=.*mem_mb=)(?=.*runtime=)", output)) == jobs.total()
    assert not fresh.results.exists()


@pytest.mark.slow
def test_the_rule_graph_of_all_packs_shows_every_stage(fresh):
    graph = call(
        *SNAKEMAKE, "--rulegraph", "--configfile", "config/all-packs.yaml", cwd=fresh.folder
    )
    assert set(re.findall(r'label = "(\w+)"', graph)) == STAGES | {"all", "cross_play"}


def standings(tree):
    with open(tree / "leaderboard.csv") as file:
        return {row["team"]: float(row["win"]) for row in csv.DictReader(file)}


def best(wins, size):
    return next((team, win) for team, win in wins.items() if team.count(",") == size - 1)


def near(figure):
    return pytest.approx(figure, abs=5e-7)


def check_article(tree):
    """The article's figures, with the further digits that its program prints."""
    assert json.loads((tree / "summary.json").read_text()) == {
        "initial_shops": 330,
        "teams_found": 3514,
        "teams_ranked": 3424,
        "pairs": 11_723_776,
        "battle_outcomes": 24_946_805,
        "mean_win": near(0.357865),
        "median_win": near(0.331670),
    }
    wins = standings(tree)
    sizes = [team.count(",") + 1 for team in wins]
    assert [sizes.count(size) for size in (1, 2, 3)] == [209, 1234, 1981]
    assert list(wins.items())[:2] == [
        ("mosquito 2/2, mosquito 2/2, cricket 2/1", near(0.946070)),
        ("cricket 3/1, cricket 3/1, horse 1/2", near(0.934017)),
    ]
    assert best(wins, 2) == ("otter 4/3, cricket 3/2", near(0.709769))
    assert best(wins, 1) == ("pig 3/5 honey", near(0.505257))
    assert [entry for entry in wins.items() if entry[0].count(",") == 2][-2:] == [
        ("horse 1/2, otter 2/1, duck 3/1", near(0.039720)),
        ("horse 1/2, otter 2/1, duck 4/1", near(0.039720)),
    ]


def check_patch_16(tree):
    """Figures from a separate, plain model of the same rules."""
    summary, wins = json.loads((tree / "summary.json").read_text()), standings(tree)
    assert (summary["teams_found"], summary["teams_ranked"]) == (3545, 3455)
    assert (summary["mean_win"], summary["median_win"]) == (near(0.354827), near(0.331684))
    assert best(wins, 3) == ("fish 2/3, ant 2/1, cricket 1/2", near(0.932871))
    assert best(wins, 1) == ("cricket 4/5", near(0.603131))
    rewards = load_rules("0.16").rewards
    assert next(team for team in wins if team.split()[0] in rewards) == "rat 4/7"
    assert wins["rat 4/7"] == near(0.550743)
    assert list(wins.items())[23] == ("mosquito 2/2, mosquito 2/2, cricket 1/2", near(0.876073))


@pytest.mark.slow
def test_the_reference_figures_whatever_the_chunks_and_cores(fresh):
    both = ("leaderboards", "--config", "patch=[article,0.16]", "chunks=2")
    best_teams = fresh.run(*both).splitlines()[-3:-1]
    assert best_teams == [
        "article-turtle: the best team is mosquito 2/2, mosquito 2/2, cricket 2/1, "
        "which wins 94.6%.",
        "0.16-turtle: the best team is fish 2/3, ant 2/1, cricket 1/2, which wins 93.3%.",
    ]
    article, patch_16 = fresh.results / "article-turtle", fresh.results / "0.16-turtle"
    check_article(article)
    check_patch_16(patch_16)
    assert not (patch_16 / "equilibrium.csv").exists()

    before = tables(patch_16, RANKING)
    jobs = jobs_in(fresh.run("leaderboards", "--config", "patch=0.16", "chunks=3", cores=1))
    assert {rule: n for (rule, _), n in jobs.items()} == {
        "battles": 3,
        "aggregate": 1,
        "publish_ranking": 1,
        "compile": 1,
    }
    assert tables(patch_16, RANKING) == before
    chunks = {path.name for path in patch_16.glob("work/*/chunk-*")}
    assert chunks == {f"chunk-{chunk}-of-3.zst" for chunk in range(3)}


@pytest.mark.slow
def test_automatic_chunks_follow_the_cores_but_a_begun_tournament_keeps_its_own(project):
    project.replace("config/config.yaml", "chunks: 2", "chunks: Auto")
    ranking = ("leaderboards", *TURTLE_ONLY)
    assert jobs_in(project.run(*ranking, cores=1))["battles", TURTLE] == 2
    assert not jobs_in(call(*SNAKEMAKE, "-n", *ranking, cwd=project.folder))  # where auto is 8
    project.made("chunk-1-of-2.zst").unlink()
    assert jobs_in(call(*SNAKEMAKE, "-n", *ranking, cwd=project.folder))["battles", TURTLE] == 1


@pytest.mark.slow
def test_the_solvers_tables_do_not_depend_on_chunks_or_cores(project, finished):
    project.run(*TURTLE_ONLY, "chunks=1", cores=1)
    assert project.tables() == finished.tables()


def test_a_tree_has_the_promised_files(finished):
    tree = finished.results / TURTLE
    for name, header in {
        "census.csv": "depth,active_shops,teams",
        "leaderboard.csv": "rank,team,win,draw,loss",
        "build_chance.csv": "team,chance",
        "equilibrium.csv": "team,share",
    }.items():
        assert (tree / name).read_text().startswith(header)
    assert json.loads((tree / "summary.json").read_text())["exploitability"] <= 1e-6
    assert "comparison.html" in (tree / "report.html").read_text()
    for path in map(finished.made, ("depth-0.zst", "chunk-0-of-2.zst")):
        assert path.read_bytes().startswith(zstandard.FRAME_HEADER)


def test_a_tree_records_its_format_rules_and_libraries(finished):
    tree = Tree(finished.results / TURTLE)
    provenance = json.loads(tree.provenance.read_text())
    assert provenance["format"] == 2
    assert provenance["versions"]["sapsim"] == sapsim.__version__
    assert provenance["versions"]["zstandard"] == zstandard.__version__
    assert tree.read_rules() == load_rules(finished.folder / "tiny.yaml")


def test_packs_meet_each_other(finished):
    with open(finished.results / "cross_play.csv") as file:
        rows = {(row["a"], row["b"]): row for row in csv.DictReader(file)}
    assert set(rows) == {(a, b) for a in (TURTLE, PUPPY) for b in (TURTLE, PUPPY)}
    assert rows[TURTLE, PUPPY]["win"] == rows[PUPPY, TURTLE]["loss"]
    assert PUPPY in (finished.results / "comparison.csv").read_text()


@pytest.mark.slow
def test_a_tree_of_a_newer_format_is_refused_and_kept(project):
    project.replace(f"results/{TURTLE}/provenance.json", '"format": 2', '"format": 3')
    assert "Upgrade sapsim" in project.run("--forceall", ok=False)
    tree = project.results / TURTLE
    with pytest.raises(sapsim.SapsimError, match="is in results format 3"):
        sapsim.load(tree)
    assert "is in results format 3" in project.ask("top", "--patch", "tiny", ok=False)
    assert (tree / "leaderboard.csv").exists()
