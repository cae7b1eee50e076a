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
