"""The shop's stages of the workflow: one for each depth, then one for every order of every team."""

from pathlib import Path

from sapsim import store
from sapsim.store import Tree
from sapsim.store.tables import CENSUS, write_table
from sapsim.turn1.shop.fielding import is_ranked
from sapsim.turn1.shop.search import Saved, Search
from sapsim.turn1.tournament.entrants import Teams


def search_depth(tree: Tree, depth: int) -> int:
    """Search one action deeper than the last file. Returns the number of new positions."""
    if depth:
        saved = store.read_record(tree.depth(depth - 1), "shops", Saved)
        search = Search.restore(tree.read_rules(), saved)
    else:
        search = Search(tree.read_rules())
    if not search.has_ended():
        search.deepen()
    saved = search.save()
    store.write_records(tree.depth(depth), "shops", [saved])
    return saved.active[-1]


def list_teams(tree: Tree, last_depth: Path) -> int:
    """The stage after the last depth, which searches on if need be. Returns the count."""
    saved = store.read_record(last_depth, "shops", Saved)
    return write_teams(tree, Search.restore(tree.read_rules(), saved))


def write_teams(tree: Tree, search: Search) -> int:
    """Write every order of every team that a search finds, and the census."""
    rules, found = search.rules, search.found()
    teams = sorted(found.teams, key=str)
    listed = Teams(teams, [is_ranked(team, rules) for team in teams], found.active_shops[0])
    store.write_records(tree.teams, "teams", [listed])
    write_table(tree.census, CENSUS, found.census())
    return len(teams)
