"""Which target makes which page of whole runs."""

import pytest

from .harness import RUNS, jobs_in

CONFIG = "patch: [tiny.yaml, runs.yaml]\nchunks: 2\nleague: {generations: 1, runs: 20}\n"
TREE = "runs-turtle"
PAGES = {("report", TREE), ("publish", TREE), ("comparison", "")}


def of_turn_1(jobs):
    return {job for job in jobs if not job[0].startswith(("league", "publish_league", "compile"))}


@pytest.mark.slow
def test_each_target_makes_its_own_and_the_pages_carry_both(project):
    project.write("runs.yaml", RUNS)
    project.write("config/config.yaml", CONFIG + "variants: {rich: {gold: 7}}\n")
    due = project.due("league")
    assert {("league_report", TREE), ("league_comparison", "")} <= due
    assert of_turn_1(due) == {("comparison", "")}  # which exists, and shows the leagues

    project.write("config/config.yaml", CONFIG)
    report, comparison = project.results / TREE / "report.html", project.results / "comparison.html"
    assert "league" not in {rule[:6] for rule, _ in jobs_in(project.run())}
    assert "sapsim run league --patch runs.yaml --pack turtle" in report.read_text()

    assert of_turn_1(jobs_in(project.run("league"))) == PAGES
    for page in (report, project.results / TREE / "league/report.html"):
        assert "A tier list of pets" in page.read_text()
    assert f'href="{TREE}/league/report.html"' in comparison.read_text()
    assert not (project.results / "leagues.html").exists()
    assert project.due("all", "league") == project.due() == set()

    project.write("config/config.yaml", CONFIG.replace("generations: 1", "generations: 2"))
    assert of_turn_1(project.due("all", "league")) == PAGES


@pytest.mark.slow
def test_a_variant_follows_the_config_that_was_last_run(fresh):
    def hippo():
        return fresh.ask("battle", "hippo", "pig", "--patch", "runs.yaml", "--variant", "v")

    config = CONFIG.replace("tiny.yaml, ", "") + "variants: {v: {pets: {hippo: {attack: 7}}}}\n"
    league, report = f"results/{TREE}-v/league/pets.csv", f"results/{TREE}-v/report.html"
    for name, text in ("runs", RUNS), ("a", config), ("b", config), ("c", config.replace("7", "2")):
        fresh.write(f"{name}.yaml", text)
    fresh.run(league, "--configfile", "a.yaml")
    assert ("league_fit", f"{TREE}-v") not in jobs_in(fresh.run(league, "--configfile", "b.yaml"))
    fresh.replace("b.yaml", "7", "9")
    assert "hippo 9/" in hippo()
    fresh.run(report, "--configfile", "c.yaml")
    assert "hippo 2/" in hippo()
    assert "A tier list of pets" not in (fresh.folder / report).read_text()
    fresh.run(report, "--configfile", "a.yaml")
    assert "A tier list of pets" in (fresh.folder / report).read_text()

    fresh.write("plain.yaml", CONFIG.replace("tiny.yaml, ", ""))
    shared, is_edited = fresh.results / "leagues.html", f"The rules of {TREE}-v have changed"
    fresh.run("league", "--configfile", "plain.yaml")
    assert is_edited in shared.read_text()
    fresh.write("b.yaml", config)
    fresh.run("league", "--configfile", "plain.yaml")
    assert is_edited not in shared.read_text()
