"""The packages import in one direction, and the game knows nothing of how it is evaluated."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import sapsim

PACKAGE = Path(sapsim.__file__).parent

# A package may import only those before it, and the modules that lie directly in sapsim/.
ORDER = """compiler rules game formats evaluate store turn1.tournament turn1.shop turn1.strategy
    turn1.balance upgrade arena agent league advice results env replays review
    report workflow web api cli""".split()


def name_of(path):
    return ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__")


MODULES = {name_of(path): path for path in PACKAGE.rglob("*.py") if path.parent != PACKAGE}
MODULES |= {path.stem: path for path in PACKAGE.glob("[!_]*.py")}


def imports(path):
    """The modules of this package that a file imports, in its functions and for its types too."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "sapsim":
            parent = node.module.removeprefix("sapsim").lstrip(".")
            for alias in node.names:
                child = f"{parent}.{alias.name}".lstrip(".")
                yield child if child in MODULES else parent


def level(module):
    return next((n for n, name in enumerate(ORDER) if f"{module}.".startswith(f"{name}.")), -1)


def test_every_package_has_its_place():
    assert {name for name in MODULES if level(name) < 0} == {
        "errors",
        "progress",
        "sources",
        "turn1",
    }


def test_imports_point_one_way():
    upward = [
        (name, other)
        for name, path in MODULES.items()
        for other in imports(path)
        if level(other) > level(name)
    ]
    assert upward == []


def test_there_is_no_import_cycle():
    graph = {name: {*imports(path)} - {name} for name, path in MODULES.items()}
    assert {*TopologicalSorter(graph).static_order()} >= {*MODULES}


def test_the_game_has_no_word_of_any_evaluator():
    words = re.compile(r"ghost|tangle|veil|factored|evaluat|signal|\bstance|sampl", re.I)
    for path in (PACKAGE / "game").rglob("*.py"):
        assert not words.search(path.read_text("utf-8")), path


def test_no_module_shares_its_name_with_a_public_function():
    assert not {path.stem for path in MODULES.values()} & {*sapsim.__all__}
