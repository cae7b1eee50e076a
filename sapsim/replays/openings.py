"""The different first turns that some replays were played under."""

from hashlib import sha256
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from sapsim.rules.model import Rules, without_notes
from sapsim.rules.patches import load_rules

SLOW_PACK = "danger"  # which is only searched, since its battles take over 20 CPU minutes
FEWEST_TEAMS = 50  # for which any other is solved


class Opening(NamedTuple):
    """A built-in pack, in patches that give it the same first turn."""

    pack: str
    patches: tuple[str, ...]
    solved: bool

    @property
    def rules(self) -> Rules:
        return load_rules(self.patches[0], self.pack)


def unnamed_digest(rules: Rules) -> str:
    """The same for patches that differ only after turn 1."""
    return sha256(json.encode(replace(without_notes(rules), patch=""))).hexdigest()


def openings_of(counts: list[tuple[str, str, int]]) -> list[Opening]:
    """From the number of real teams of each pack and patch."""
    alike: dict[tuple[str, str], dict[str, int]] = {}
    for pack, patch, count in sorted(counts):
        alike.setdefault((pack, unnamed_digest(load_rules(patch, pack))), {})[patch] = count
    return [
        Opening(pack, tuple(teams), pack != SLOW_PACK and sum(teams.values()) >= FEWEST_TEAMS)
        for (pack, _), teams in alike.items()
    ]
