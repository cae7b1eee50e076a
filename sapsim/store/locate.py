"""From a patch, a pack and a variant to their results tree, or to their rules."""

import os
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from sapsim.errors import NotMade, SapsimError
from sapsim.rules.listed_packs import OWN_LISTS, as_typed, is_listed, pack_name, pack_option
from sapsim.rules.model import Rules
from sapsim.rules.patches import (
    ANY_PACK,
    DEFAULT_PACK,
    check_name,
    find_patch,
    is_built_in,
    load_rules,
    pack_names,
)
from sapsim.rules.reading import word
from sapsim.rules.whole_runs import mixed_for_runs
from sapsim.store.folder import WORK, Folder
from sapsim.store.outdated import (
    config_fault,
    definitions,
    gives_stored_rules,
    outdated,
    remake_command,
    warn,
)
from sapsim.store.provenance import built_in_digest
from sapsim.store.tree import Tree

Where = str | os.PathLike[str]
Packs = list[Any] | tuple[()]
_FOR_A_LISTED_PACK = (
    "The exact search of turn 1 refuses many weekly packs, and `sapsim advise --turn 1` does not "
    "need it. To try it, run:"
)


def name_tree(patch: object, pack: object, variant: str | None, results: Where) -> Tree:
    """Where the tree of a rule set is, or would be."""
    text, results = str(patch).strip(), Path(results).expanduser()
    # A user's own patch goes by its file's name, so that name alone finds its tree.
    stored = any(path.name.startswith(f"{text}-") for path in results.glob("*"))
    parts = [text if stored else find_patch(patch).stem, pack_name(pack)]
    parts += [check_name(variant.strip(), "variant")] if variant else []
    return Tree(Path(results, "-".join(parts)))


def only_patch_of(pack: object, variant: str, results: Where) -> str | None:
    """The patch for which a variant has a tree, if there is just one."""
    ending = f"-{pack_name(pack)}-{variant.strip()}"
    names = [path.name for path in Path(results).expanduser().glob("*/")]
    patches = [name.removesuffix(ending) for name in names if name.endswith(ending)]
    return patches[0] if len(patches) == 1 else None


def find_tree(patch: object, pack: object, variant: str | None, results: Where, needs: str) -> Tree:
    """The tree of a rule set. `needs` names the attribute of `Tree` whose file must exist."""
    text, results = str(patch).strip(), Path(results).expanduser()
    tree = name_tree(patch, pack, variant, results)
    if not getattr(tree, needs).exists():
        if not tree.rules.exists():
            load_rules(patch, pack)  # says so if the pack is the trouble
        command = remake_command(text, as_typed(pack), variant)
        made = sorted(path.parent.name for path in results.glob("*/leaderboard.csv"))
        others = f" ({results} has {', '.join(made)})" if made and not tree.rules.exists() else ""
        how = "Make it with:" if pack_name(pack) == pack_option(pack) else _FOR_A_LISTED_PACK
        raise NotMade(f"{getattr(tree, needs)} does not exist yet{others}. {how}", command)
    problem = outdated(tree, patch_file_in(text))
    # To name a file is to ask for its rules. But the user may have changed nothing in it if an
    # earlier version made the tree, and has taken the remedy if the tree is being made again.
    if problem and patch_file_in(text) and not variant:
        is_earlier = tree.record and tree.record.built_in != built_in_digest()
        if not is_earlier and len([*tree.folder.glob(f"{WORK}/*/{Tree.rules}")]) < 2:
            raise SapsimError(problem)
    warn(problem)
    return tree


def patch_file_in(option: object) -> str | None:
    text = str(option).strip()
    return text if Path(text).expanduser().is_file() else None


def _made(patch: object, pack: object, variant: str, results: Where) -> list[Folder]:
    tree = name_tree(patch, pack, variant, results)
    return [each for each in (Folder(tree.league_folder), tree) if each.rules.exists()]


def _published_at(made: Folder) -> float:
    return made.provenance.stat().st_mtime if made.provenance.exists() else 0


def _variant_rules(
    patch: object, pack: object, variant: str, results: Where, whole: bool, beside: Packs = ()
) -> Rules:
    """As its config has it now. Its tree or its league says which config that is."""
    own = _made(patch, pack, variant, results)
    made = own or [each for other in beside for each in _made(patch, other, variant, results)]
    if word(pack) == ANY_PACK and not made:  # which has no tree of its own
        made = [each for one in pack_names(patch) for each in _made(patch, one, variant, results)]
    if fault := next(filter(None, (config_fault(each, variant) for each in made)), None):
        raise SapsimError(fault)
    found = [(one, each) for each in made for one in definitions(each, patch_file_in(patch))]
    # An edit is taken up from the config that was last run. Another must give the stored rules.
    found.sort(key=lambda pair: (not pair[0].config, pair[0].is_guess, -_published_at(pair[1])))
    for definition, each in found:
        if not definition.is_guess or gives_stored_rules(definition, each):
            return definition.load(each.read_rules(), whole, None if own else pack)
    if not own:  # this says how to make it
        pack = DEFAULT_PACK if word(pack) == ANY_PACK else pack
        own = [find_tree(patch, pack, variant, results, "rules")]
    warn(outdated(own[0], patch_file_in(patch)))
    if whole and found and (source := own[0].source) and source.changes:
        return found[0][0]._replace(changes=source.changes).load(own[0].read_rules(), whole)
    return own[0 if whole else -1].read_rules()


def find_rules(patch: object, pack: object, variant: str | None, results: Where) -> Rules:
    """The rules of a rule set's first turn. Only a variant needs results."""
    if variant:
        return _variant_rules(patch, pack, variant, results, whole=False)
    return load_rules(patch, pack)


@lru_cache
def _built_in_battle_rules(patch: str, pack: str) -> Rules:
    """Checking every pet takes longer than sampling a late battle."""
    return load_rules(patch, pack, whole=True)


def find_battle_rules(
    patch: object, pack: object, variant: str | None, results: Where, beside: Packs = ()
) -> Rules:
    """Like `find_rules`, but with every pet, perk and toy that the patch lets stand in a team.

    For an opponent's pack, it will do if the variant has been run for a pack `beside` it.
    """
    if variant:
        return _variant_rules(patch, pack, variant, results, True, beside)
    if is_built_in(path := find_patch(patch)):  # a user's file may change between two calls
        return _built_in_battle_rules(path.stem, pack_option(pack))
    return load_rules(patch, pack, whole=True)


def with_other_packs(rules: Rules, results: Where) -> Rules:
    """Each other pack sells what the variant makes it, if that has been run for it."""
    if not (variant := rules.variant):
        return rules
    patch, packs = rules.patch, dict(rules.packs)
    for pack in packs.keys() - {rules.pack}:
        is_there = Path(results, f"{patch}-{pack}-{variant}").expanduser().exists()
        if is_there and _made(patch, pack, variant, results):
            own = _variant_rules(patch, pack, variant, results, whole=True)
            packs[pack] = own.packs.get(pack, packs[pack])
    return rules if packs == rules.packs else replace(rules, packs=packs)


def find_mixed_rules(patch: object, pack: object, variant: str | None, results: Where) -> Rules:
    """For whole runs against teams of any pack."""
    return mixed_for_runs(
        with_other_packs(find_battle_rules(patch, pack, variant, results), results)
    )


def rules_of_sides(
    patch: object, firsts: Packs, variant: str | None, results: Where
) -> Callable[[Any], Rules]:
    """`find_battle_rules` for each side's pack. `firsts` are those of the first teams.

    A field does not list a weekly or custom pack, so that is taken to have every pet.
    """

    def find(side: object) -> Rules:
        if is_listed(name := word(side)) and (name in OWN_LISTS or name not in pack_names(patch)):
            side = ANY_PACK
        return find_battle_rules(patch, side, variant, results, firsts)

    return cache(find)
