"""Find the agent that a name, a folder or a rule set calls for."""

import os
from pathlib import Path

from sapsim.agent.budgets import FULL, NEXT_BATTLE, QUICK, Budget
from sapsim.agent.network import Network
from sapsim.agent.trained import GREEDY, Trained, shipped
from sapsim.errors import SapsimError, unknown
from sapsim.game.run.book import RunBook, book_for
from sapsim.league.stored import LeagueFiles, league_in_use
from sapsim.rules.reading import word
from sapsim.rules.whole_runs import mixed_for_runs
from sapsim.store import Tree
from sapsim.store.locate import Where, find_mixed_rules, with_other_packs

NAMES = ("default", "quick", "next-battle", "greedy")


def agent_of(files: LeagueFiles) -> Trained:
    """A league of format 1 has a network of another kind, so the shipped one meets its teams."""
    if not files.has_network:
        return shipped()._replace(field=files.teams)
    return Trained(f"the agent of the league {files.name}", Network.read(files.agent), files.field)


def book_of(files: LeagueFiles) -> RunBook:
    rules = with_other_packs(files.read_all_rules(), files.folder.parent.parent)
    return book_for(mixed_for_runs(rules) if files.has_network else rules)


def named_league(name: str | os.PathLike[str]) -> LeagueFiles | None:
    """By its folder or its tree's. The name of a built-in agent gives none."""
    if isinstance(name, str) and word(name) in NAMES:
        return None
    if not (folder := Path(str(name).strip()).expanduser()).exists():
        problem = unknown("agent", name, NAMES)
        raise SapsimError(f"{problem} The folder of a league will do too.")
    folder = folder if folder.is_dir() else folder.parent
    files = next(
        (f for f in map(LeagueFiles, (Tree(folder).league_folder, folder)) if f.name), None
    )
    if files is None:
        raise SapsimError(f"{folder} has no finished league. `sapsim run league` trains one.")
    if not files.has_network:
        raise SapsimError(
            f"the league in {folder} is of an earlier kind of agent, which this version does not "
            "play. Use the agent 'default', or train another with `sapsim run league`."
        )
    return files


def named_agent(name: str | os.PathLike[str]) -> tuple[Trained, Budget]:
    if files := named_league(name):
        return agent_of(files), FULL
    if (given := word(name)) == "greedy":
        return GREEDY, QUICK
    return shipped(), {"quick": QUICK, "next-battle": NEXT_BATTLE}.get(given, FULL)


def find_agent(
    patch: object, pack: object, variant: str | None, results: Where
) -> tuple[RunBook, Trained]:
    """That of the rule set's league if it has one, and otherwise the shipped agent."""
    if files := league_in_use(patch, pack, variant, results):
        return book_of(files), agent_of(files)
    return book_for(find_mixed_rules(patch, pack, variant, results)), shipped()
