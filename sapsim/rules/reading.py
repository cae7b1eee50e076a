"""YAML as people write it, turned into checked data or into a message that names the place."""

import codecs
import re
from pathlib import Path
from typing import Any, TypeVar
from unicodedata import normalize

import msgspec
import yaml

from sapsim.errors import SapsimError, unknown

T = TypeVar("T")

_Base: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _Loader(_Base):  # type: ignore[misc]
    """Keeps `0.20` and keys such as `no` as they are written, and refuses a key given twice."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    problem = f"'{key.value}' is given twice"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
                if not key.tag.endswith(":merge"):
                    key.tag = "tag:yaml.org,2002:str"
        return super().construct_mapping(node, deep)


_Loader.add_constructor("tag:yaml.org,2002:float", lambda _, node: node.value)
_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)
# YAML would read 010 as eight, and 2:1 as 121.
_Loader.add_constructor(
    "tag:yaml.org,2002:int",
    lambda _, node: int(node.value) if re.fullmatch(r"[-+]?\d{1,18}", node.value) else node.value,
)


def read_text(path: Path) -> str:
    """A text file in any of the encodings that editors and spreadsheets save."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise SapsimError(f"cannot read {path}: {error.strerror}") from None
    try:
        utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return data.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def read_yaml(path: Path) -> dict[str, Any]:
    """The mapping in a YAML file. Decimal numbers stay text: the only ones are patch names."""
    try:
        content = yaml.load(read_text(path).replace("\xa0", " "), _Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        stray = "cannot start" in str(error.problem)
        hint = " (a tab, where spaces must indent, or a stray ` or @)" if stray else ""
        raise SapsimError(f"{path}{line}: not valid YAML: {error.problem}{hint}") from None
    except yaml.YAMLError as error:
        raise SapsimError(f"{path}: not valid YAML: {str(error).splitlines()[0]}") from None
    return mapping(content, str(path))


def word(text: object) -> str:
    """A name in its one spelling: `Tabby Cat` is `tabby-cat`."""
    plain = re.sub("['\u2019]", "", normalize("NFKC", str(text)).strip().lower())
    return re.sub(r"[\s_\u2010-\u2015-]+", "-", plain)


def term(text: object) -> str:
    """A field or a word of the vocabulary in its one spelling: `Random friend`, `random_friend`."""
    return word(text).replace("-", "_")


def mapping(value: object, place: str) -> dict[str, Any]:
    """`value` as a mapping with text keys. A section left empty is an empty mapping."""
    if value is None:
        return {}
    if not isinstance(value, dict):
        raise SapsimError(f"{place}: expected `name: value` entries, but found {value!r}")
    return {str(key): item for key, item in value.items()}


def listed(value: object) -> list[Any]:
    """One value or a list of them, as a list."""
    return [] if value is None else list(value) if isinstance(value, list | tuple) else [value]


def fields(value: object, valid: Any, place: str, what: str = "field") -> dict[str, Any]:
    """A mapping whose keys, in their one spelling, are all among `valid`."""
    entries: dict[str, Any] = {}
    for key, item in mapping(value, place).items():
        if term(key) not in valid:
            raise unknown(what, key, valid, place)
        if term(key) in entries:
            raise SapsimError(f"{place}: '{term(key)}' is given twice")
        entries[term(key)] = item
    return entries


def convert(value: object, kind: type[T], place: str) -> T:
    """`value` as a `kind`, within that type's limits."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$")
        problem = problem.replace("Object missing required field", "Missing").replace("`", "")
        raise SapsimError(f"{place}{path.rstrip('`')}: {problem[0].lower()}{problem[1:]}") from None
