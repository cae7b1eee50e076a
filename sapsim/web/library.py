"""The rule sets, trees and pages that one server may read. No request can name any other file."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from sapsim.errors import SapsimError, unknown
from sapsim.league.stored import LeagueFiles, league_of
from sapsim.report.balance import ITEMS, PAGE, RANKS
from sapsim.rules.listed_packs import is_pack_file, is_pack_json, pack_name, pack_option
from sapsim.rules.model import Rules
from sapsim.rules.patches import ANY_PACK, LATEST, check_name, find_patch, pack_names, patch_names
from sapsim.store import Tree, read_json
from sapsim.store.locate import find_battle_rules, find_tree

MAX_TEXT = 1000  # the characters of a team or a shop
Name = Annotated[str, Meta(max_length=60)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Pack = Annotated[str, Meta(max_length=1500)]  # a name, or the JSON of a weekly or custom pack

SHARED_PAGES = {
    "comparison.html": "Rule sets side by side",
    "leagues.html": "Leagues side by side",
    PAGE: "Balance sweeps",
    "replays/report.html": "Real games",
}
_LINKED_TABLES = ("comparison.csv", "leagues.csv", ITEMS, RANKS)  # to which those pages link
_REPLAY_TABLES = "replays/*.parquet"  # likewise


class RuleSet(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What every question begins with."""

    patch: Name
    pack: Pack
    variant: Name = ""


def no_file(pack: str) -> str:
    if is_pack_file(pack):
        raise SapsimError(
            "the page opens no file by its name. Choose “Weekly or custom…” for that."
        )
    return pack_option(pack) if is_pack_json(pack) else check_name(pack, "pack")


def _stamp(path: Path) -> int:
    return path.stat().st_mtime_ns if path.exists() else 0


@lru_cache(maxsize=32)
def _battle_rules(patch: str, pack: str, stamp: int) -> Rules:
    return find_battle_rules(patch, pack, None, "")


@lru_cache(maxsize=32)
def _packs(patch: str, stamp: int) -> list[str]:
    """With the pack of all pets, if the patch has one for battles."""
    with suppress(SapsimError):
        return [*pack_names(patch), _battle_rules(patch, ANY_PACK, stamp).pack]
    return pack_names(patch)


@lru_cache(maxsize=256)
def _stored_rules(file: Path, stamp: int) -> Rules:
    return read_json(file, Rules)


def _set_of(rules: Rules) -> RuleSet:
    return RuleSet(patch=rules.patch, pack=rules.pack_option, variant=rules.variant or "")


def _is_for(asked: RuleSet, folder: Path, rules: Rules) -> bool:
    wanted = (asked.patch, pack_name(no_file(asked.pack)), asked.variant or None)
    return (rules.patch, rules.pack, rules.variant) == wanted and folder.name == rules.name


class NewPack(RuleSet, frozen=True, kw_only=True):
    text: str  # a copied pack, or a whole replay


def read_new_pack(library: "Library", asked: NewPack) -> dict[str, str]:
    """The pack in the short form that an address can hold."""
    if not is_pack_json(asked.text):
        raise SapsimError(
            "that is not a pack. Paste the JSON that the game copies, or choose a replay."
        )
    return {
        "pack": library.battle_rules(
            RuleSet(patch=asked.patch, pack=pack_option(asked.text))
        ).pack_option
    }


class Library:
    def __init__(self, results: Path, patch: str, pack: str, variant: str | None = None) -> None:
        self.results = results.expanduser()
        self._patches = {name: name for name in patch_names()}  # as the command line names each
        if patch not in (rules.patch for rules in self.stored().values()):
            file = find_patch(patch)
            self._patches.setdefault(file.stem, str(file))
            patch = file.stem
        asked = RuleSet(patch=patch, pack=pack_option(pack), variant=variant or "")
        self.start = asked if self.known_league(asked) else _set_of(self.battle_rules(asked))

    def trees(self) -> dict[Path, Rules]:
        """By folder. They are looked for each time, so that a run's results appear at once."""
        found = {}
        for file in sorted(self.results.glob(f"*/{Tree.rules}")):
            with suppress(SapsimError):  # a damaged tree hides no other
                found[file.parent] = _stored_rules(file, _stamp(file))
        return found

    def leagues(self) -> dict[Path, Rules]:
        """The finished ones, by their trees' folders. They need nothing of turn 1."""
        found = {}
        for folder in sorted(self.results.glob("*")):
            with suppress(SapsimError):
                if (league := league_of(folder)).name:
                    found[folder] = _stored_rules(league.rules, _stamp(league.rules))
        return found

    def stored(self) -> dict[Path, Rules]:
        return dict(sorted((self.leagues() | self.trees()).items()))

    def pages(self) -> dict[str, Path]:
        """The reports that exist, by their paths within the results folder."""
        files = [self.results / name for name in (*SHARED_PAGES, *_LINKED_TABLES)]
        files += self.results.glob(_REPLAY_TABLES)
        files += [folder / Tree.report for folder in self.trees()]
        files += [league_of(folder).report for folder in self.leagues()]
        return {
            file.relative_to(self.results).as_posix(): file
            for file in files
            if file.is_file() and not file.is_symlink()
        }

    def rule_sets(self) -> list[RuleSet]:
        """Those of the patches, and then those that only a tree holds."""
        found = [
            RuleSet(patch=name, pack=pack)
            for name, patch in self._patches.items()
            for pack in _packs(patch, _stamp(find_patch(patch)))
        ]
        return list(dict.fromkeys([*found, *map(_set_of, self.stored().values()), self.start]))

    def patch_option(self, name: str) -> str:
        """What the command line's `--patch` would be given."""
        if name in self._patches or name == LATEST:
            return self._patches.get(name, name)
        stored = {rules.patch for rules in self.stored().values()}
        if name not in stored:
            raise unknown("patch", name, {*self._patches, *stored})
        return name

    def options(self, asked: RuleSet) -> list[str]:
        """The options with which a command reads the same rules."""
        words = ["--patch", self.patch_option(asked.patch), "--pack", asked.pack]
        return words + (["--variant", asked.variant] if asked.variant else [])

    def tree(self, asked: RuleSet, needs: str) -> Tree:
        """As `find_tree`, whose message names the command that makes a missing tree."""
        patch, pack = self.patch_option(asked.patch), no_file(asked.pack)
        return find_tree(patch, pack, asked.variant, self.results, needs)

    def stored_tree(self, asked: RuleSet, needs: str) -> Tree | None:
        trees = (Tree(each[0]) for each in self.trees().items() if _is_for(asked, *each))
        return next((tree for tree in trees if getattr(tree, needs).exists()), None)

    def known_tree(self, asked: RuleSet, needs: str) -> Tree:
        """Like `tree`, but quick if the tree is there, since it is not checked."""
        return self.stored_tree(asked, needs) or self.tree(asked, needs)

    def known_league(self, asked: RuleSet) -> LeagueFiles | None:
        folders = (each[0] for each in self.leagues().items() if _is_for(asked, *each))
        return next(map(league_of, folders), None)

    def battle_rules(self, asked: RuleSet, pack: str = "") -> Rules:
        """With `pack`, those of another pack of the same patch and variant."""
        own = [no_file(asked.pack)]
        asked = RuleSet(patch=asked.patch, pack=pack or asked.pack, variant=asked.variant)
        patch = self.patch_option(asked.patch)
        if asked.variant:  # which is never kept, so that an edit shows at once
            return find_battle_rules(patch, no_file(asked.pack), asked.variant, self.results, own)
        if asked.patch not in (*self._patches, LATEST):
            made = self.known_league(asked) or self.known_tree(asked, "rules")
            return _stored_rules(made.rules, _stamp(made.rules))
        return _battle_rules(patch, no_file(asked.pack), _stamp(find_patch(patch)))
