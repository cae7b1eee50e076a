"""Write the pages of the leagues in use. A run does, and so does the choice of another league."""

from pathlib import Path

from sapsim.league.stored import LeagueFiles
from sapsim.report.leagues import write_league_report, write_leagues
from sapsim.results.leagues import League
from sapsim.workflow.pages import LEAGUES, leagues_on_disk, making, outdated_names


def write_own_page(folder: Path) -> None:
    used = LeagueFiles(folder)
    with making(used.report):
        write_league_report(League(used), comparison=len(leagues_on_disk(folder.parents[1])) > 1)


def write_shared_page(results: Path) -> int:
    with making(page := results / LEAGUES.name):
        leagues, csv = leagues_on_disk(results), page.with_suffix(".csv")
        write_leagues(list(map(League, leagues)), page, csv, outdated_names(leagues))
    return len(leagues)
