"""The league's stages: the same bytes by any road, no work twice, and no league lost."""

import json
import shutil

import polars as pl
import pytest
from filelock import FileLock

import sapsim

from .harness import Project, jobs_in, kill_at

TREE = "0.48-turtle"
FILES = ("teams.parquet", "pets.csv", "curve.csv", "agent.zst", "field.parquet", "summary.json")
TRAINING = {"league_start", "league_play", "league_gather", "league_fit", "league_results"}
BIG_HIPPO = "variants: {big-hippo: {patch: latest, pets: {hippo: {attack: 30, health: 30}}}}"

pytestmark = pytest.mark.slow


def configure(project, chunks=2, generations=2, runs=105, seed=5, more=""):
    league = f"league: {{generations: {generations}, runs: {runs}, seed: {seed}}}"
    text = f'patch: ["0.16", "0.48"]\nchunks: {chunks}\n{league}\n{more}'
    project.write("config/config.yaml", text)


def league_of(project):
    return project.tables(f"{TREE}/league", FILES)


def trained(jobs):
    return {tree for rule, tree in jobs if rule in TRAINING}


def listed(project):
    return json.loads(project.ask("leagues", "--json"))["leagues"]


@pytest.fixture(scope="module")
def first(results_folder):
    """A checkout with a league. Tests must not alter it."""
    project = Project(results_folder.parent / "first-league")
    with FileLock(f"{project.folder}.lock"):
        if not (project.folder / "output.txt").exists():
            configure(Project.check_out(project.folder))
            project.write("output.txt", project.run("league"))
    project.output = (project.folder / "output.txt").read_text()
    return project


def test_a_league_has_its_tables_and_its_provenance(first):
    assert "Skipped: 0.16-turtle cannot play whole runs" in first.output
    assert f"{TREE}: the commands now use the league seed-5-" in first.output
    assert "sapsim leagues use" in first.output
    assert not (first.results / TREE / "leaderboard.csv").exists()
    teams = pl.read_parquet(first.results / TREE / "league/teams.parquet")
    assert teams.columns[:2] == ["turn", "team"] and teams.filter(turn=1).height == 35
    pets = pl.read_csv(first.results / TREE / "league/pets.csv")
    assert pets.columns[:4] == ["pet", "turn", "share", "value"]
    assert pets.filter(turn=9)["pet"].n_unique() == 60
    provenance = json.loads((first.results / TREE / "league/provenance.json").read_text())
    assert provenance["versions"]["sapsim"] == sapsim.__version__ and "commit" in provenance


def test_a_league_is_the_same_after_a_kill_with_other_chunks_and_in_two_goes(fresh, first):
    configure(fresh, chunks=1, generations=1)
    kill_at(fresh, "fit-1", arguments=["league"])
    assert ("league_start", TREE) not in jobs_in(fresh.run("league", cores=1))
    configure(fresh, chunks=1)
    jobs = jobs_in(fresh.run("league", cores=1))
    assert (jobs["league_fit", TREE], jobs["league_play", TREE]) == (1, 2)
    assert league_of(fresh) == league_of(first)
    assert [league["generations"] for league in listed(fresh)] == [1, 2]


def test_a_copied_league_is_not_trained_again(fresh, first):
    shutil.copytree(first.results / TREE, fresh.results / TREE, copy_function=shutil.copy)
    configure(fresh, chunks=5)
    fresh.append("sapsim/agent/player.py", "# A comment.\n")
    fresh.append("sapsim/__init__.py", '__version__ = "9.9"\n')
    pets = fresh.results / TREE / "league/pets.csv"
    pl.read_csv(pets).sort("pet").write_csv(pets)
    assert fresh.due("league") == set()
    for folder in ("work", "kept"):
        shutil.rmtree(fresh.results / TREE / "league" / folder)
    assert fresh.due("league") == set()
    configure(fresh, seed=[5, 6], more=BIG_HIPPO)
    jobs = jobs_in(fresh.run("league", "--dry-run"))
    assert (jobs["league_start", TREE], jobs["league_start", f"{TREE}-big-hippo"]) == (1, 2)


def test_a_trial_with_small_settings_loses_no_league(first, tmp_path):
    project = first.copy(tmp_path / "project")
    generations = {*project.results.glob(f"{TREE}/league/work/*/generation-*")}
    configure(project, generations=1, runs=20, more=BIG_HIPPO)
    assert "changes nothing" not in project.run("league")
    assert league_of(project) != league_of(first) and all(path.exists() for path in generations)
    plain, small, _ = listed(project)
    assert (plain["runs"], plain["in_use"], small["in_use"]) == (105, False, True)

    # The variant's tree has only a league.
    variant = ("--variant", "big-hippo")
    assert json.loads(project.ask("battle", "hippo", "pig 20/20", *variant, "--json"))["win"] == 1
    assert "30/30" in project.ask("rules", "hippo", *variant)
    assert "30 attack, 30 health" in project.ask("compare", "turtle", "big-hippo")
    assert sapsim.load(project.results / f"{TREE}-big-hippo").league.teams.height

    configure(project, generations=1, runs=20, more=BIG_HIPPO.replace("30", "31"))
    assert project.ask("leagues").count("made from other rules") == 1
    project.ask("leagues", "use", small["name"])  # which writes the page again
    assert f"The rules of {TREE}-big-hippo have" in (project.results / "leagues.html").read_text()
    configure(project, generations=1, runs=20, more=BIG_HIPPO)

    # A rule of the user's own reads the league in use, whichever one the config has.
    project.ask("leagues", "use", plain["name"])
    (project.folder / "custom").mkdir()
    project.write("custom/a.smk", f'rule mine:\n    input: "results/{TREE}/league/pets.csv"\n')
    project.run("mine")
    assert league_of(project) == league_of(first)
    configure(project, generations=1, runs=20)
    assert not trained(jobs_in(project.run("league")))
    configure(project)
    assert not trained(jobs_in(project.run("league"))) and league_of(project) == league_of(first)

    refused = project.ask("leagues", "delete", small["name"], ok=False)  # nobody says yes
    assert "frees" in refused and small["work"] in refused and len(listed(project)) == 3
    project.write("results/leagues.html", "which may count the deleted seed")
    project.ask("leagues", "delete", small["name"], "--yes")
    assert "big-hippo" in (project.results / "leagues.html").read_text()
    assert len(listed(project)) == 2 and all(path.exists() for path in generations)
    assert not (project.results / TREE / "league/work" / small["work"]).exists()


def test_a_sweep_of_a_later_pet_is_judged_by_leagues_over_their_seeds(fresh):
    sweep = "sweeps: {late: {patch: latest, pets: hippo, set: {health: 40}}}"
    configure(fresh, seed=[1, 2], more=sweep)
    due = fresh.due("balance")
    assert {("league_fit", f"{TREE}-hippo-health-to-40"), ("league_comparison", "")} <= due
    assert not trained(fresh.due()) and not any("hippo" in tree for _, tree in fresh.due())


def test_a_league_does_not_start_from_one_that_its_run_replaces(first, tmp_path):
    project, folder = first.copy(tmp_path / "copy"), f"results/{TREE}/league"
    kept = f"{folder}/kept/{listed(project)[0]['name']}"
    project.replace("config/config.yaml", "seed: 5", f"start: {folder}")
    assert f"write {kept}." in project.run("league", "-n", ok=False)
    project.replace("config/config.yaml", folder, kept)
    assert trained(project.due("league")) == {TREE}


def test_a_league_does_not_start_from_a_file_that_was_edited_after_planning(fresh):
    configure(fresh, seed="5, opponents: field.csv")
    fresh.write("field.csv", "turn,team\n1,ant\n")
    (fresh.folder / "custom").mkdir()
    fresh.write("custom/a.smk", 'onstart:\n    shell("echo 1,pig >> field.csv")\n')
    assert "field.csv was edited during this run" in fresh.run("league", ok=False)
    assert not [*fresh.results.glob("**/generation-*")]


def test_an_outdated_leagues_remedy_keeps_its_settings(first, tmp_path):
    project = first.copy(tmp_path / "project")
    project.replace("sapsim/data/0.48.yaml", "\npets:\n", "\npets:\n  hippo: {attack: 30}\n")
    assert "--pack turtle --configfile config/config.yaml" in project.ask("leagues")


def test_a_damaged_table_of_a_league_is_named(first, tmp_path):
    project = first.copy(tmp_path / "project")
    content = bytearray((teams := project.results / TREE / "league/teams.parquet").read_bytes())
    content[len(content) // 2] ^= 1
    teams.write_bytes(content)
    assert "teams.parquet is cut short or corrupted" in project.run("league", ok=False)
    teams.unlink()
    assert not trained(jobs_in(project.run("league"))) and league_of(project) == league_of(first)


def test_a_damaged_copy_of_a_league_never_replaces_a_whole_one(first, tmp_path):
    project = first.copy(tmp_path / "project")
    (kept,) = project.results.glob(f"{TREE}/league/kept/*")
    for damage in (lambda path: path.write_bytes(b"cut"), lambda path: path.unlink()):
        damage(kept / "agent.zst")
        project.ask("leagues", "use", kept.name)
        assert (kept / "agent.zst").read_bytes() == league_of(first)["agent.zst"]
    for folder in kept, kept.parents[1]:
        (folder / "agent.zst").write_bytes(b"cut")
    assert "agent.zst is cut short" in project.ask("leagues", "use", kept.name, ok=False)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("patch: 0.16\npack: puppy", "0.16-puppy cannot play whole runs"),
        ("league: {generation: 2}", "Did you mean 'generations'?"),
        ("league: {runs: 100001}", "league.runs"),
        ("league: {runs: 10.000}", "with no point in it"),
        ("league: {start: scrach}", "give default, scratch, or the folder of a league"),
        ("league: {packs: {turtle: 1, pupy: 1}}", "Did you mean 'puppy'?"),
        ("league: {opponents: none.csv}", "none.csv does not exist"),
        ("league: {opponents: slip.csv}", "slip.csv, line 1: "),
    ],
)
def test_a_league_that_cannot_run_is_refused(fresh, config, message):
    fresh.write("config/config.yaml", config)
    fresh.write("slip.csv", "ant, crickt")
    assert message in fresh.run("league", "-n", ok=False)
