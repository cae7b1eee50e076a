"""`sapsim rules`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from sapsim.cli.common import json_option, print_json, print_table, print_wrapped, rule_options
from sapsim.formats.sheet import list_patches, named_entries, rule_sheet
from sapsim.rules.patches import DEFAULT_PACK, DEFAULT_PATCH
from sapsim.store.locate import find_rules, rules_of_sides

_PETS = {
    "shop": "Pets in the shop",
    "reward": "Pets that a level-up can bring",
    "ability": "Pets that only abilities bring",
}
_FOODS = {"shop": "Foods in the shop", "ability": "Foods that only abilities bring"}


def _section(title: str, rows: Iterable[tuple[str, str]]) -> None:
    """Labels in a column, each with a text that wraps beside it."""
    listed = list(rows)
    if listed:
        click.echo(f"\n{title}")
    width = max((len(label) for label, _ in listed), default=0) + 4
    for label, text in listed:
        print_wrapped(text or "-", f"  {label}".ljust(width), " " * width)


def _print_sheet(name: str, sheet: dict[str, Any]) -> None:
    print_wrapped(f"Rules: {name}. Stats are attack/health. In a text, 1/2/3 goes by level.")
    _section("Shop", ((key, str(value)) for key, value in sheet["shop"].items()))
    for origin, title in _PETS.items():
        pets = (pet for pet in sheet["pets"] if pet["from"] == origin)
        _section(title, ((f"{p['name']} {p['attack']}/{p['health']}", p["text"]) for p in pets))
    for origin, title in _FOODS.items():
        _section(title, ((f["name"], f["text"]) for f in sheet["foods"] if f["from"] == origin))
    for key in ("perks", "toys"):
        _section(key.title(), ((entry["name"], entry["text"]) for entry in sheet[key]))
    _section("Pools", ((pool, ", ".join(names)) for pool, names in sheet["pools"].items()))
    _section(
        "Switches, and what each means when it is on",
        ((f"{'on ' if s['on'] else 'off'} {s['name']}", s["text"]) for s in sheet["switches"]),
    )
    for key in ("sources", "unconfirmed"):
        _section(key.title(), (("-", text) for text in sheet[key]))


def _print_entries(entries: list[dict[str, Any]]) -> None:
    for entry in entries:
        pet = "tier {tier}, {attack}/{health}".format(**entry) if entry["kind"] == "pet" else ""
        click.echo(f"{entry['name']} ({pet or entry['kind']})")
        print_wrapped(entry["text"], "  ")


@click.command("rules")
@click.argument("names", nargs=-1)
@rule_options
@json_option
@click.pass_context
def command(
    context: click.Context,
    names: tuple[str, ...],
    patch: str,
    pack: str,
    variant: str | None,
    results: Path,
    as_json: bool,
) -> None:
    """List the patches and packs, or print one rule set.

    With --patch, --pack or --variant: its pets, foods, switches, sources and unconfirmed points.
    With NAMES: just those pets, perks, toys or foods, of any pack.

    \b
    Examples:
      sapsim rules
      sapsim rules whale meat-bone
      sapsim rules --patch 0.16 --pack puppy
      sapsim rules --pack unicorn --json
    """
    sources = {context.get_parameter_source(name) for name in ("patch", "pack", "variant")}
    if names:
        entries = named_entries(names, rules_of_sides(patch, (), variant, results)(pack))
        if as_json:
            print_json({"entries": entries})
        else:
            _print_entries(entries)
    elif sources != {ParameterSource.DEFAULT}:
        rules = find_rules(patch, pack, variant, results)
        sheet = rule_sheet(rules, patch)
        if as_json:
            print_json(sheet)
        else:
            _print_sheet(rules.name, sheet)
    elif as_json:
        print_json({"patches": list_patches()})
    else:
        print_table(
            ((p["patch"], ", ".join(p["packs"])) for p in list_patches()), ("patch", "packs")
        )
        default = f"--patch {DEFAULT_PATCH} --pack {DEFAULT_PACK}"
        click.echo(f"\nTo print one, such as the default: sapsim rules {default}")
