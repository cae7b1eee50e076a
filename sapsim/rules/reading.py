"""YAML as people write it, turned into checked data or into a message that names the place."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar
from unicodedata import normalize

import msgspec
import yaml

from sapsim.errors import SapsimError, TooLarge, unknown

T = TypeVar("T")

MAX_YAML_BYTES = 1_000_000
MAX_YAML_VALUES = 100_000  # with every alias written out
MAX_YAML_DEPTH = 30

# What a key with nothing after it holds, as when its lines are commented out. Unlike `null`, which
# removes something, it changes nothing.
BLANK = ""

_TAG = "tag:yaml.org,2002:"
_Base: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def _fault(problem: str, where: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=where.start_mark)


class _Loader(_Base):  # type: ignore[misc]
    """Keeps `0.20` and keys such as `no` as they are written, and refuses a key given twice."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise _fault(f"'{key.value}' is given twice", key)
                seen.add(key.value)
                if not key.tag.endswith(":merge"):
                    key.tag = f"{_TAG}str"
        return super().construct_mapping(node, deep)


_Loader.add_constructor(f"{_TAG}null", lambda _, node: None if node.value else BLANK)
_Loader.add_constructor(f"{_TAG}float", lambda _, node: node.value)
_Loader.add_constructor(f"{_TAG}timestamp", lambda _, node: node.value)
# YAML would read 010 as eight, and 2:1 as 121.
_Loader.add_constructor(
    f"{_TAG}int",
    lambda _, node: int(node.value) if re.fullmatch(r"[-+]?\d{1,18}", node.value) else node.value,
)


class _WithDecimals(_Loader):
    pass


_WithDecimals.add_constructor(f"{_TAG}float", _Base.construct_yaml_float)


def _check_tag(event: Any) -> None:
    """A tag may say that a value is text, or say what the value is anyway."""
    if event.tag in (None, "!"):
        return
    if isinstance(event, yaml.ScalarEvent):
        fitting = {f"{_TAG}str", _Loader("").resolve(yaml.ScalarNode, event.value, (True, False))}
    else:
        fitting = {_TAG + ("map" if isinstance(event, yaml.MappingStartEvent) else "seq")}
    if event.tag not in fitting:
        raise _fault(f"the tag {event.tag.replace(_TAG, '!!')} does not fit; leave it out", event)


def _check_shape(text: str) -> None:
    """Refuse, before anything is built, what would be endless, huge or too deep to walk through."""
    anchors: dict[str | None, tuple[int, int]] = {}  # each finished one's values and depth
    around: list[tuple[str | None, int]] = []  # each open collection's anchor, and values before it
    deepest = [0]  # the deepest level reached in the document, and in each open collection
    values = 0
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise _fault(f"*{event.anchor} must name a value that is finished above it", event)
            size, depth = anchors[event.anchor]
            values += size
            deepest[-1] = max(deepest[-1], len(around) + depth)
        elif isinstance(event, yaml.ScalarEvent):
            _check_tag(event)
            size = 1 + len(event.value) // 100  # a long text is no cheaper to repeat than a list
            anchors[event.anchor] = size, 0
            values += size
        elif isinstance(event, yaml.CollectionStartEvent):
            _check_tag(event)
            around.append((event.anchor, values))
            deepest.append(len(around))
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            (anchor, before), level = around.pop(), deepest.pop()
            anchors[anchor] = values - before, level - len(around)
            deepest[-1] = max(deepest[-1], level)
        if values > MAX_YAML_VALUES:
            raise _fault(f"the limit is {MAX_YAML_VALUES:,} values, aliases written out", event)
        if deepest[-1] > MAX_YAML_DEPTH:
            raise _fault(f"the limit is {MAX_YAML_DEPTH} levels of nesting", event)


def read_text(path: Path, limit: int = MAX_YAML_BYTES) -> str:
    """A text file of at most `limit` bytes, in any encoding that editors and spreadsheets save."""
    from bs4.dammit import UnicodeDammit  # which a command that reads no user's file is spared

    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise SapsimError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > limit:
        raise TooLarge(f"{path} is too large: the limit is {limit:,} bytes")
    if not data:  # of which it would warn
        return ""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def read_yaml(path: Path, shipped: bool = False, decimals: bool = False) -> dict[str, Any]:
    """The mapping in a YAML file. Without `decimals` those stay text, as the names of patches do.

    A `shipped` file is spared the check of its shape, which would slow every command.
    """
    text = path.read_text("utf-8") if shipped else read_text(path).replace("\xa0", " ")
    try:
        if not shipped:
            _check_shape(text)
        content = yaml.load(text, _WithDecimals if decimals else _Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        stray = "cannot start" in str(error.problem)
        hint = " (a tab, where spaces must indent, or a stray ` or @)" if stray else ""
        raise SapsimError(f"{path}{line}: not valid YAML: {error.problem}{hint}") from None
    except yaml.YAMLError as error:
        raise SapsimError(f"{path}: not valid YAML: {str(error).splitlines()[0]}") from None
    return mapping(content, str(path))


@lru_cache(maxsize=4096)
def _word(text: str) -> str:
    plain = re.sub("['\u2019]", "", normalize("NFKC", text).strip().lower())
    return re.sub(r"[\s_\u2010-\u2015-]+", "-", plain)


def plain(value: Any) -> Any:
    """Python's own number or text in place of NumPy's, and None for what pandas has missing."""
    value = value.item() if getattr(value, "ndim", None) == 0 else value
    return None if not isinstance(value, Iterable) and str(value) in ("nan", "<NA>") else value


def word(text: object) -> str:
    """A name in its one spelling: `Tabby Cat` is `tabby-cat`."""
    return _word(str(text))


def term(text: object) -> str:
    """A field or a word of the vocabulary in its one spelling: `Random friend`, `random_friend`."""
    return word(text).replace("-", "_")


def mapping(value: object, place: str) -> dict[str, Any]:
    """`value` as a mapping with text keys. A section left empty is an empty mapping."""
    if value in (None, BLANK):
        return {}
    if not isinstance(value, dict):
        raise SapsimError(f"{place}: expected `name: value` entries, but found {value!r:.80}")
    return {str(key): item for key, item in value.items()}


def listed(value: object) -> list[Any]:
    """One value or a list of them, as a list."""
    if isinstance(value, list | tuple):
        return [item for item in value if item != BLANK]
    return [] if value in (None, BLANK) else [value]


def named(value: object, place: str, spell: Callable[[str], str] = word) -> dict[str, Any]:
    """A mapping with each key in its one spelling, in which no two keys may meet."""
    entries: dict[str, Any] = {}
    for key, item in mapping(value, place).items():
        if spell(key) in entries:
            raise SapsimError(f"{place}: '{spell(key)}' is given twice")
        entries[spell(key)] = item
    return entries


def filled(entries: dict[str, Any]) -> dict[str, Any]:
    """`entries` without the keys that have nothing after them."""
    return {key: item for key, item in entries.items() if item != BLANK}


def fields(value: object, valid: Any, place: str, what: str = "field") -> dict[str, Any]:
    """A mapping whose keys, in their one spelling, are all among `valid`."""
    for key in mapping(value, place):
        if term(key) not in valid:
            raise unknown(what, key, valid, place)
    return named(value, place, term)


def convert(value: object, kind: type[T], place: str) -> T:
    """`value` as a `kind`, within that type's limits."""
    if value == BLANK:
        raise SapsimError(f"{place} has no value: give it one, or delete its line")
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$")
        problem = problem.replace("Object missing required field", "Missing").replace("`", "")
        raise SapsimError(f"{place}{path.rstrip('`')}: {problem[0].lower()}{problem[1:]}") from None
