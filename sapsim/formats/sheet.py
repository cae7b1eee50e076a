"""The rule sets that there are, and one of them as a sheet of plain facts."""

from collections import ChainMap
from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict

from sapsim.errors import SapsimError, unknown
from sapsim.formats.describe import describe
from sapsim.formats.phrases import SWITCHES
from sapsim.formats.spelling import find_name, homes, not_found, tidy
from sapsim.rules.model import Rules
from sapsim.rules.patches import pack_names, patch_names, reading_texts


def list_patches() -> list[dict[str, Any]]:
    return [{"patch": patch, "packs": pack_names(patch)} for patch in patch_names()]


def switch_meanings(rules: Rules, patch: object = None) -> dict[str, str]:
    """What each switch means when it is on. One that no file explains is just spelt out."""
    try:
        texts = reading_texts(patch or rules.patch) | SWITCHES
    except SapsimError:  # a user's patch file, which is not at hand
        texts = dict(ChainMap(SWITCHES, *map(reading_texts, patch_names())))
    spelt = {name: f"{name.replace('_', ' ').capitalize()}." for name in rules.all_switches()}
    return {name: texts.get(name) or spelt[name] for name in spelt}


def _origin(name: str, shop: tuple[str, ...], rewards: tuple[str, ...] = ()) -> str:
    return "shop" if name in shop else "reward" if name in rewards else "ability"


def named_entries(texts: Iterable[str], rules: Rules) -> list[dict[str, Any]]:
    """The pets, perks, toys and foods that these texts name. docs/cli.md lists the keys."""
    sections = {section: getattr(rules, section) for section in ("pets", "perks", "toys", "foods")}
    found: list[dict[str, Any]] = []
    for text in map(tidy, texts):
        names = {section: find_name(text, entries) for section, entries in sections.items()}
        if not any(names.values()):
            if homes(text, "pets", rules):
                raise not_found(text, "pets", rules)
            known = {name for entries in sections.values() for name in entries}
            raise unknown("pet, perk, toy or food", text, sorted(known), rules.name)
        for section, name in names.items():
            if name:
                entry = sections[section][name]
                stats = ("tier", "attack", "health") if section == "pets" else ()
                found.append(
                    {"name": name, "kind": section[:-1], "emoji": entry.emoji}
                    | {stat: getattr(entry, stat) for stat in stats}
                    | {"text": describe(entry, rules.pools)}
                )
    return found


def rule_sheet(rules: Rules, patch: object) -> dict[str, Any]:
    """`patch` is the name or the file that `rules` came from. docs/cli.md lists the keys."""

    def entries(section: str) -> list[dict[str, Any]]:
        return [
            {"name": name, "emoji": entry.emoji, "text": describe(entry, rules.pools)}
            for name, entry in getattr(rules, section).items()
        ]

    pets, foods, meanings = entries("pets"), entries("foods"), switch_meanings(rules, patch)
    for pet in pets:
        species = rules.pets[pet["name"]]
        pet |= {"attack": species.attack, "health": species.health}
        pet["from"] = _origin(pet["name"], rules.shop_pets, rules.rewards)
    for food in foods:
        food["from"] = _origin(food["name"], rules.shop_foods)
    return {
        "patch": rules.patch,
        "pack": rules.pack,
        "variant": rules.variant,
        "shop": asdict(rules.shop),
        "pets": pets,
        "foods": foods,
        "perks": entries("perks"),
        "toys": entries("toys"),
        "pools": rules.pools,
        "switches": [
            {"name": name, "on": on, "text": meanings[name]}
            for name, on in rules.all_switches().items()
        ],
        "sources": rules.sources,
        "unconfirmed": rules.unconfirmed,
    }
