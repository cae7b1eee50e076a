"""What the digest of a stage's code covers, held to Python's own parser."""

import ast
import re

from sapsim import sources
from sapsim.workflow import digests
from sapsim.workflow.files import SCRIPTS

EVERY_FILE = (*sources.PACKAGE.rglob("*.py"), *SCRIPTS.glob("*.py"))
BARE_HEADER = re.compile(r"^( *)(?:class |def |\)).*:$(?!\n\1 )", re.MULTILINE)


def statements(source):
    """Every line of code, in the parser's own spelling, without docstrings."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(body := getattr(node, "body", None), list):
            texts = [s for s in body if type(s) is ast.Expr and type(s.value) is ast.Constant]
            node.body = [s for s in body if s not in texts]
    return ast.dump(tree)


def test_only_comments_and_docstrings_are_left_out():
    for path in EVERY_FILE:
        code = sources.code_of(path)
        # A body may have been nothing but its docstring.
        filled = BARE_HEADER.sub(r"\g<0> ...", code)
        assert statements(filled) == statements(path.read_bytes()), path


def run_time_imports(node):
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert not node.level, "digests follow absolute imports only"
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from run_time_imports(child)


def test_digests_find_every_import_that_pythons_parser_finds():
    for path in EVERY_FILE:
        names = {n for n in run_time_imports(ast.parse(path.read_bytes())) if "sapsim" in n}
        assert names <= set(sources._imported_names(path.read_text("utf-8"))), path


def test_every_file_of_the_report_is_in_a_digest():
    files = (sources.PACKAGE / "report").rglob("[!.]*.*")
    pages = (
        "report",
        "comparison",
        "balance",
        "league_report",
        "league_comparison",
        "replays_report",
    )
    covered = {path for page in pages for path in digests.sources(page)}
    assert {path for path in files if path.suffix != ".pyc"} <= covered


def test_no_shop_job_uses_battle_code():
    for stage in ("resolve_rules", "shop", "teams"):
        assert not {path.parent.name for path in digests.sources(stage)} & {"evaluate", "strategy"}
