"""The files of this package that some code depends on, and digests of their content."""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent

# Patterns, because parsing the whole package would hold up every start, and each version of Python
# has a syntax tree of its own. Tests hold them to Python's parser.
_TYPES_ONLY = re.compile(r"^if TYPE_CHECKING:\n(?:(?: .*)?\n)*", re.MULTILINE)
_IMPORT = re.compile(
    r"^ *(?:import (sapsim[\w.]*)|from (sapsim[\w.]*) import (\([^)]*\)|.*))", re.MULTILINE
)
_STRING_OR_COMMENT = re.compile(  # with no `*+`, which Python before 3.11.5 gets wrong
    r"""("{3}[^"\\]*(?:(?:\\.|"(?!""))[^"\\]*)*"{3}|'{3}[^'\\]*(?:(?:\\.|'(?!''))[^'\\]*)*'{3}"""
    r"""|"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|#[^\n]*)""",
    re.DOTALL,
)


@cache
def code_of(path: Path) -> str:
    """A Python file without its comments, docstrings and blank lines."""
    strings, code = [], ""
    pieces = _STRING_OR_COMMENT.split(path.read_text("utf-8"))
    for plain, special in zip(pieces[::2], [*pieces[1::2], "#"], strict=True):
        code += plain
        if special.startswith(('"""', "'''")):
            brackets = sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
            if not brackets and not code[code.rfind("\n") + 1 :].strip():  # it begins a statement
                continue
        if not special.startswith("#"):
            strings.append(special)
            code += "\0"
    lines = "\n".join(filter(None, map(str.rstrip, code.split("\n"))))
    return "".join(map(str.__add__, lines.split("\0"), [*strings, "\n"]))


def _imported_names(source: str) -> Iterator[str]:
    """What a module imports from this package when it runs, in its functions too."""
    for module, parent, members in _IMPORT.findall(_TYPES_ONLY.sub("", source)):
        yield module or parent
        yield from (f"{parent}.{member}" for member in re.findall(r"\w+", members))


@cache
def _files(name: str) -> list[Path]:
    """The file of the module `name`, if it is one, and those of the packages around it."""
    module = PACKAGE.parent.joinpath(*name.split("."))
    own = [file for file in (module / "__init__.py", module.with_suffix(".py")) if file.is_file()]
    return own + (_files(name.rpartition(".")[0]) if "." in name else [])


@cache
def _imports(path: Path) -> set[Path]:
    return {file for name in _imported_names(code_of(path)) for file in _files(name)}


def imported_by(*files: Path) -> set[Path]:
    """Every file of this package that `files` import, directly or not."""
    found: set[Path] = set()
    waiting = list(files)
    while waiting:
        new = _imports(waiting.pop()) - found
        found |= new
        waiting += new
    return found


def digest(*contents: bytes | str) -> str:
    encoded = (each.encode() if isinstance(each, str) else each for each in contents)
    parts = b"".join(hashlib.sha256(content).digest() for content in encoded)
    return hashlib.sha256(parts).hexdigest()[:16]
