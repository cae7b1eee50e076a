"""Find a patch and its bases, apply switches and a variant, and hand out one rule set."""

import re
from collections.abc import Mapping
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from sapsim.errors import SapsimError, unknown
from sapsim.rules.changes import CHANGE_KEYS, LATER_FOODS, Absent, Draft, absent, refuse_slip
from sapsim.rules.listed_packs import read_pack
from sapsim.rules.model import Rules, ShopRules, Switches
from sapsim.rules.reach import cut_pack
from sapsim.rules.reading import convert, fields, filled, listed, named, read_yaml, term, word
from sapsim.rules.simpler import cut_for_user
from sapsim.rules.slips import refuse_overridden

DEFAULT_PACK = "turtle"
ANY_PACK = "any"  # for battles: a pack of all pets
LATEST = "latest"  # another name for the newest built-in patch
DEFAULT_PATCH = LATEST
BUILT_IN = Path(__file__).parent.parent / "data"

PATCH_KEYS = (
    *("base", "source", "open_teams", "switches", "readings", "packs", "first_turn"),
    *CHANGE_KEYS,
)
_LIST_KEYS = ("add", "remove", *LATER_FOODS)
VARIANT_KEYS = ("switches", *_LIST_KEYS, *CHANGE_KEYS, *ShopRules.__struct_fields__)
_PACK_KEYS = ("pets", "foods", *_LIST_KEYS, "unconfirmed")
_SAFE_NAME = re.compile(r"[A-Za-z0-9]([A-Za-z0-9._-]{0,58}[A-Za-z0-9])?")


class PatchFile(NamedTuple):
    label: str  # how messages name the file
    content: dict[str, Any]
    built_in: bool


def check_name(name: str, what: str) -> str:
    """`name`, if it is safe as part of a folder's name, in a command and in a CSV cell."""
    if not _SAFE_NAME.fullmatch(name) or ".." in name:
        raise SapsimError(
            f"the {what} name {name!r} cannot name a results folder. Use at most 60 letters, "
            "digits, dots, hyphens and underscores, and begin and end with a letter or digit."
        )
    return name


def patch_names() -> list[str]:
    """The built-in patches."""
    return sorted(path.stem for path in BUILT_IN.glob("*.yaml"))


def latest_patch() -> str:
    """The built-in patch with the highest number."""
    numbered = (name for name in patch_names() if re.fullmatch(r"\d+(\.\d+)*", name))
    return max(numbered, key=lambda name: tuple(map(int, name.split("."))))


def is_built_in(path: Path) -> bool:
    return path.parent.resolve() == BUILT_IN.resolve()


def find_patch(patch: object, folder: Path = Path()) -> Path:
    """The file of a built-in patch, or a user's own file, relative to `folder`."""
    text = str(patch).strip()
    if text.lower().endswith((".yaml", ".yml")):
        path = folder / Path(text).expanduser()
        if not path.is_file():
            raise SapsimError(f"there is no patch file {path}")
        if path.stem.lower() in patch_names() and not is_built_in(path):
            raise SapsimError(f"{path} would share its results with the built-in patch: rename it")
        check_name(path.stem, "patch")
        return path
    name = re.sub(r"^v\.?\s*(?=\d)", "", text.lower()).replace(",", ".")
    if isinstance(patch, float):  # 0.20 arrives as 0.2
        alike = [known for known in patch_names() if known.rstrip("0") == name.rstrip("0")]
        if len(alike) > 1:
            raise SapsimError(
                f"the number {name} could be patch {' or '.join(alike)}: write v{alike[-1]}"
            )
        name = alike[0] if alike else name
    if name == LATEST:
        name = latest_patch()
    if name not in patch_names():
        raise SapsimError(
            f"{unknown('patch', text, [*patch_names(), LATEST])} "
            "For a patch of your own, give the path of its .yaml file."
        )
    return BUILT_IN / f"{name}.yaml"


@lru_cache
def read_built_in(path: Path) -> dict[str, Any]:
    """A built-in patch, with the packs and pets of its `parts`: files in a folder of its name."""
    content = read_yaml(path, shipped=True)
    for part in content.pop("parts", ()):
        for key, entries in read_yaml(path.with_suffix("") / f"{part}.yaml", shipped=True).items():
            content[key] = content.get(key, {}) | entries
    return content


def _lineage(path: Path, seen: tuple[Path, ...] = ()) -> list[PatchFile]:
    """A patch's file, after those of its bases."""
    if path.resolve() in seen:
        raise SapsimError(f"{path}: a patch cannot be its own base")
    built_in = is_built_in(path)
    label = path.name if built_in else str(path)
    content = fields((read_built_in if built_in else read_yaml)(path), PATCH_KEYS, label, "key")
    bases = []
    if "base" in content:
        try:
            base = find_patch(content["base"], path.parent)
        except SapsimError as error:
            raise SapsimError(f"{label}: base: {error}") from None
        bases = _lineage(base, (*seen, path.resolve()))
    elif not content.get("packs"):
        raise SapsimError(f"{label}: a patch needs a `base` to change, or `packs` of its own")
    return [*bases, PatchFile(label, content, built_in)]


def _readings(file: PatchFile) -> dict[str, dict[str, Any]]:
    """The switches that a file declares: a default, and what `if_true` or `if_false` changes."""
    keys = ("default", "about", "if_true", "if_false")
    place = f"{file.label}: readings"
    return {
        name: fields(reading, keys, f"{place}.{name}")
        for name, reading in named(file.content.get("readings"), place, term).items()
    }


def _switch_values(files: list[PatchFile], variant: object, place: str) -> dict[str, bool]:
    values = {name: getattr(Switches(), name) for name in Switches.__struct_fields__}

    def flip(switches: object, place: str) -> None:
        for name, value in filled(named(switches, place, term)).items():
            if name not in values:
                raise absent("switch", name, values, place)
            values[name] = convert(value, bool, f"{place}.{name}")

    for file in files:
        for name, reading in _readings(file).items():
            values[name] = convert(reading.get("default"), bool, f"{file.label}: {name}.default")
        flip(file.content.get("switches"), f"{file.label}: switches")
    flip(variant, f"{place}.switches")
    return values


def _apply(draft: Draft, file: PatchFile, switches: dict[str, bool], whole: bool) -> None:
    packs = {
        pack: None if lists is None else fields(lists, _PACK_KEYS, f"{file.label}: {pack}")
        for pack, lists in named(file.content.get("packs"), f"{file.label}: packs").items()
    }
    draft.change(file.content, file.label, new=None if file.built_in else _new_names(file.content))
    if not whole:
        place = f"{file.label}: first_turn"
        simpler = fields(file.content.get("first_turn"), (*CHANGE_KEYS, "unless"), place)
        draft.simplify(simpler, place)
    for pack, lists in packs.items():
        if not (file.built_in or (lists and "pets" in lists)):
            refuse_slip("pack", pack, [*draft.packs, *draft.dropped], "", f"{file.label}: packs")
        if lists is not None:
            draft.change_pack(check_name(pack, "pack"), lists, f"{file.label}: packs.{pack}")
        elif pack in draft.packs:
            draft.dropped[pack] = draft.sold(pack)
            del draft.packs[pack]
    for name, reading in _readings(file).items():
        place = f"{file.label}: readings.{name}"
        branch = reading.get("if_true" if switches[name] else "if_false")
        changes = fields(branch, CHANGE_KEYS, place)
        own = {name for key in ("pets", "foods") for name in named(changes.get(key), place)}
        draft.change(changes, place, new=None if file.built_in else own)


@lru_cache
def _built_in_draft(label: str, readings: tuple[tuple[str, bool], ...], whole: bool) -> Draft:
    """A built-in patch has hundreds of entries, and a sweep loads it for every variant."""
    draft = Draft()
    for file in _lineage(BUILT_IN / label):
        _apply(draft, file, dict(readings), whole)
    return draft


def _draft(files: list[PatchFile], switches: dict[str, bool], whole: bool = False) -> Draft:
    built_in = [file for file in files if file.built_in]  # a user's file is never their base
    readings = tuple((name, switches[name]) for file in built_in for name in _readings(file))
    draft = _built_in_draft(built_in[-1].label, readings, whole).copy() if built_in else Draft()
    for file in files[len(built_in) :]:
        _apply(draft, file, switches, whole)
    return draft


def _new_names(content: object) -> set[str]:
    """The pets and foods that a file puts to use. Any other unknown name is taken for a typo."""
    names: set[str] = set()
    if isinstance(content, dict):
        for key, value in content.items():
            if term(key) == "pools" and isinstance(value, dict):
                names.update(word(name) for pool in value.values() for name in listed(pool))
            elif isinstance(value, dict) or term(key) in ("then", "also"):
                names.update(*map(_new_names, listed(value)))
            elif term(key) in (
                "add",
                "pet",
                "becomes",
                "pets",
                "food",
                "foods",
                "joins",
                *LATER_FOODS,
            ):
                names.update(map(word, listed(value)))
    return names


def pack_names(patch: object) -> list[str]:
    """The packs of a patch."""
    files = _lineage(find_patch(patch))
    return list(_draft(files, _switch_values(files, None, "")).packs)


def reading_texts(patch: object) -> dict[str, str]:
    """The `about` of each switch that a patch or its bases declare."""
    declared = (item for file in _lineage(find_patch(patch)) for item in _readings(file).items())
    return {name: str(reading.get("about", "")) for name, reading in declared}


def _blamed(
    error: SapsimError, files: list[PatchFile], variant: str | None, pack: str
) -> SapsimError:
    """A fault of a whole rule set, laid to what the user wrote: the built-in patches are sound.

    It can show in a built-in entry, as when a user's pack has Spider but no pet for it to summon.
    """
    own = [file.label for file in files if not file.built_in] + ([variant] if variant else [])
    problem = str(error)
    if not own or problem.startswith(tuple(own)):
        return error
    problem = re.sub(r"^[\w./-]+\.yaml(\.|: )", "", problem)
    return type(error)(f"{own[-1]}, pack {pack}: {problem}")


def load_rules(
    patch: object = DEFAULT_PATCH,
    pack: object = DEFAULT_PACK,
    variant: str | None = None,
    changes: Mapping[str, Any] | None = None,
    whole: bool = False,
    keeps_lists: bool = False,
) -> Rules:
    """The checked rule set of a patch and a pack, with the `changes` of the variant so named.

    It holds what the pack's first turn can reach. With `whole`, a patch that has `open_teams`
    gives all of its pets, perks and toys, for battles between any teams. With `keeps_lists`, the
    variant is another pack's, and what it adds or removes does not change this pack's shop.
    """
    path = find_patch(patch)
    files = _lineage(path)
    if variant is not None:
        check_name(variant, "variant")
    place = f"variants.{variant}" if variant else "variant"
    wanted = fields(dict(changes or {}), VARIANT_KEYS, place, "key")
    switches = _switch_values(files, wanted.get("switches"), place)
    said = [(file, file.content["open_teams"]) for file in files if "open_teams" in file.content]
    is_open = bool(said) and convert(said[-1][1], bool, f"{said[-1][0].label}: open_teams")
    draft = _draft(files, switches, whole and is_open)
    found = read_pack(pack)
    pack, listing = (found, "") if isinstance(found, str) else (found.name, found.listing)
    if pack == ANY_PACK and ANY_PACK not in draft.packs and whole and is_open:
        draft.packs[ANY_PACK] = {"pets": draft.sold_pets(), "foods": [], "unconfirmed": []}
    if pack not in draft.packs and not listing:
        problem = unknown("pack", pack, draft.packs, f"patch {path.stem}")
        raise Absent(
            f"{problem} For a weekly or custom pack, give its .json file."
            if is_open
            else str(problem)
        )

    # `gold: 12` is short for `shop: {gold: 12}`.
    shop = {key: wanted[key] for key in ShopRules.__struct_fields__ if key in wanted}
    in_full = named(wanted.get("shop"), f"{place}.shop", term)
    if twice := sorted(shop.keys() & in_full.keys()):
        raise SapsimError(f"{place}: '{twice[0]}' is given twice, once under `shop`")
    wanted["shop"] = in_full | shop
    draft.change(wanted, place, new=_new_names(wanted))
    if not isinstance(found, str):  # after the variant, which can move a food to another tier
        draft.add_listed(found, f"patch {path.stem}")
    if not keeps_lists:
        draft.change_pack(pack, {key: wanted[key] for key in wanted.keys() & _LIST_KEYS}, place)

    sources = [str(source) for file in files for source in listed(file.content.get("source"))]
    try:
        names = path.stem, pack, variant
        cut = partial(cut_pack, draft, *names, tuple(sources), switches, whole and is_open)
        base = next((Path(file.label).stem for file in reversed(files) if file.built_in), "")
        is_plain = files[-1].built_in and not (changes or listing)
        if is_plain:
            rules = cut()
        else:
            plain = _draft([file for file in files if file.built_in], switches, whole and is_open)
            if base:
                refuse_overridden(plain.sections, draft.sections, draft.in_lists())
            shipped = first_turn_rules(base, pack) if draft.unless and pack in plain.packs else None
            rules = cut_for_user(draft, cut, plain, shipped)
    except SapsimError as error:
        raise _blamed(error, files, place if changes else None, pack) from None
    return replace(rules, shipped=whole and is_open and is_plain, listing=listing)


@lru_cache
def first_turn_rules(patch: str, pack: str) -> Rules:
    """Those of a built-in patch."""
    return load_rules(patch, pack)
