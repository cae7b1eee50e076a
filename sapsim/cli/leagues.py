"""`sapsim leagues`: list the trained leagues, choose one, or delete some."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from sapsim.cli.common import json_option, print_json, print_table, print_wrapped, results_option
from sapsim.errors import SapsimError, unknown
from sapsim.league import kept
from sapsim.league.stored import LeagueFiles
from sapsim.store import Tree
from sapsim.store.outdated import outdated, warn


def _in_use(results: Path) -> list[LeagueFiles]:
    folders = (Tree(folder).league_folder for folder in sorted(results.expanduser().glob("*")))
    return [LeagueFiles(folder) for folder in folders if folder.is_dir()]


def _rows(used: LeagueFiles) -> Iterator[dict[str, Any]]:
    for league in kept.kept_leagues(used):
        assert league.record
        summary, work = league.read_summary(), kept.work_of(league, used)
        yield {
            "tree": used.folder.parent.name,
            "name": league.name,
            "in_use": league.name == used.name,
            "generations": summary.settings.generations,
            "runs": summary.settings.runs,
            "seed": summary.settings.seed,
            "trophies": summary.last.trophies,
            "error": summary.last.error,
            "finished": kept.finished(league),
            "version": league.record.versions.get("sapsim"),
            "commit": league.record.commit,
            "work": work and work.name,
        }


def _print(rows: list[dict[str, Any]]) -> None:
    cells = (
        [
            *(row["tree"], row["name"], "yes" * row["in_use"], row["generations"], row["runs"]),
            f"{row['trophies']:.2f} ± {max(row['error'], 0.01):.2f}",
            *(row["finished"][:10], (row["commit"] or row["version"] or "")[:7]),
        ]
        for row in rows
    )
    headers = ["tree", "name", "in use", "generations", "runs", "trophies", "finished", "made by"]
    print_table(cells, headers, "lllrrrll")
    click.echo()
    print_wrapped("Each league has its own opponents. `sapsim leagues use NAME` chooses one.")


def _list(results: Path, as_json: bool) -> None:
    in_use = _in_use(results)
    rows = [row for used in in_use for row in _rows(used)]
    begun = [path for used in in_use for path in kept.unfinished_work(used)]
    if as_json:
        unfinished = [{"tree": path.parents[2].name, "name": path.name} for path in begun]
        return print_json({"leagues": rows, "unfinished": unfinished})
    if rows:
        _print(rows)
    else:
        click.echo(f"{results} has no finished league. `sapsim run league` trains one.")
    for path in begun:
        click.echo(f"Unfinished: {path.name}, of {path.parents[2].name}")
    for used in in_use:
        warn(outdated(used) if used.name else None)


def _owner(name: str, results: Path, unfinished: bool = False) -> LeagueFiles:
    owners: dict[str, list[LeagueFiles]] = {}
    for used in _in_use(results):
        names = [league.name for league in kept.kept_leagues(used)]
        for each in names + [path.name for path in kept.unfinished_work(used)] * unfinished:
            for spelling in (each, f"{used.folder.parent.name}/{each}"):
                owners.setdefault(spelling, []).append(used)
    if not owners:
        raise SapsimError(f"{results} has no finished league. `sapsim run league` trains one.")
    if name not in owners:
        raise unknown("league", name, [each for each in owners if "/" not in each])
    if len(owners[name]) > 1:
        choices = " or ".join(f"{used.folder.parent.name}/{name}" for used in owners[name])
        raise SapsimError(f"more than one tree has the league {name}. Write {choices}.")
    return owners[name][0]


def _update_pages(used: LeagueFiles) -> None:
    from sapsim.workflow.league_pages import write_own_page, write_shared_page
    from sapsim.workflow.pages import LEAGUES, leagues_on_disk

    results = used.folder.parents[1]
    if LeagueFiles(used.folder).name:
        write_own_page(used.folder)
    if not leagues_on_disk(results):
        for suffix in (".html", ".csv"):
            (results / LEAGUES.name).with_suffix(suffix).unlink(missing_ok=True)
    elif (results / LEAGUES.name).exists():
        write_shared_page(results)


def _use(name: str, results: Path) -> None:
    used = _owner(name, results)
    kept.use(os.path.basename(name), used)
    _update_pages(used)
    now = kept.describe(LeagueFiles(used.folder))
    click.echo(f"{used.folder.parent.name}: the commands now use the league {now}.")
    if Tree(used.folder.parent).report.exists():
        click.echo("The tree's report and the comparison will show it after the next `sapsim run`.")


def _delete(names: list[str], results: Path, yes: bool) -> None:
    owners = {name: _owner(name, results, unfinished=True).folder for name in names}
    going = {
        used: kept.freed_by({os.path.basename(n) for n in names if owners[n] == used.folder}, used)
        for used in map(LeagueFiles, dict.fromkeys(owners.values()))
    }
    sizes = {path: kept.size_of(path) / 1e6 for paths in going.values() for path in paths}
    print_table(((path, f"{size:.1f}") for path, size in sizes.items()), ["path", "MB"], "lr")
    click.echo(f"\nDeleting these frees {sum(sizes.values()):.1f} MB, and cannot be undone.")
    if not yes:
        click.confirm("Delete them?", abort=True)
    for used, paths in going.items():
        for path in paths:
            kept.delete(path)
        _update_pages(used)  # whose errors are over all seeds that are kept
        if used.provenance in paths or used.folder / LeagueFiles.summary in paths:
            left = ", ".join(league.name for league in kept.kept_leagues(LeagueFiles(used.folder)))
            choice = f" `sapsim leagues use` chooses one of those that are kept: {left}."
            click.echo(f"{used.folder.parent.name} has no league in use now." + choice * bool(left))


@click.command("leagues")
@click.argument("action", type=click.Choice(["list", "use", "delete"]), default="list")
@click.argument("names", nargs=-1)
@click.option("--yes", is_flag=True, help="Delete without asking.")
@results_option
@json_option
def command(action: str, names: tuple[str, ...], yes: bool, results: Path, as_json: bool) -> None:
    """List the trained leagues, choose one, or delete some.

    A tree keeps every league that it has trained, and the commands use one of them. Nothing but
    `delete` removes a league, and it first lists what would go.

    \b
    Examples:
      sapsim leagues
      sapsim leagues use seed-1-0a1b2c3d
      sapsim leagues delete seed-2-4e5f6a7b
    """
    wanted = [name.strip() for name in names]
    if action == "list" and not wanted:
        _list(results, as_json)
    elif action == "use" and len(wanted) == 1:
        _use(wanted[0], results)
    elif action == "delete" and wanted:
        _delete(wanted, results, yes)
    else:
        raise click.UsageError("`list` takes no name, `use` takes one, and `delete` one or more.")
