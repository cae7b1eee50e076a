"""The examples in README.md and docs/*.md are run, page by page, in an empty folder.

A fence's language says what is done with it:

console   Each `$ sapsim ...` is run, and must print what follows it, where `...` stands for any
          text and spacing does not count. It must succeed, unless what follows begins `Error:`.
sh, bash  Each `sapsim ...` line is run, and must succeed. Other programs are not run.
python    Run, in one namespace for the page. With `>>>`, as a doctest.
yaml      Loaded as a config or as a patch, whichever its keys make it; any other must parse.

`skip` after the language leaves a block out. `file=NAME` there, or a first line `# NAME.yaml`,
saves the block under that name for the page's other examples.

`results/` gets each tree that an example names, by its folder or by patch, pack and variant.
Variants come from the page's YAML. Each new tree costs a run, so prefer patch 0.16.
`sapsim run` and `sapsim serve` have only their options checked here: they have tests of their own.
Relative links must lead to a file, and to a heading if they name one.
"""

import doctest
import re
import runpy
import shlex
import textwrap
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import pytest
from click.testing import CliRunner
from experiment import rank_teams, solve_tree

from sapsim.cli import main
from sapsim.rules.patches import (
    DEFAULT_PACK,
    DEFAULT_PATCH,
    LATEST,
    latest_patch,
    load_rules,
    pack_names,
    patch_names,
)
from sapsim.rules.reading import read_yaml
from sapsim.store import Tree
from sapsim.workflow.config import Config, read_config
from sapsim.workflow.plan import make_plan

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^( *)```(\w*)([^\n]*)\n(.*?)^\1```", re.M | re.S)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
READS_A_TREE = re.compile(r"sapsim[ .](top|team|advise(?!.*turn)|chance)\b|--variant")

pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


class Block(NamedTuple):
    language: str
    file: str | None
    text: str


def blocks(page):
    for _, language, info, body in FENCE.findall(page.read_text(encoding="utf-8")):
        text = textwrap.dedent(body)
        named = re.search(r"file=(\S+)", info) or re.match(r"# ([\w/.-]+\.ya?ml)\b", text)
        if "skip" not in info.split():
            yield Block(language, named and named[1], text)


class Reader:
    """Someone who follows one page, in the working folder."""

    def __init__(self, make_tree):
        self.make_tree = make_tree
        self.own_rules = {}  # those that the page's YAML defines, by the name of their tree
        self.namespace = {}

    def load_yaml(self, path):
        keys = read_yaml(path).keys()
        if keys & {"base", "source"}:
            found = [load_rules(path, pack) for pack in pack_names(path)]
        elif keys & set(Config.__struct_fields__):
            found = [each.rules for each in make_plan(read_config([path], {})).sets.values()]
        else:
            found = []
        for rules in found:
            if rules.variant or rules.patch not in patch_names():
                self.own_rules[rules.name] = rules

    def provide_trees(self, example):
        def option(name, default):
            found = re.search(rf"""\b{name}[ =]["']?([\w.-]+)""", example)
            return found[1].removesuffix(".yaml") if found else default

        names = re.findall(r"[\w.]+-[\w-]+", example)
        patch, pack = option("patch", DEFAULT_PATCH), option("pack", DEFAULT_PACK)
        patch = latest_patch() if patch == LATEST else patch
        if READS_A_TREE.search(example):
            names.append("-".join(filter(None, (patch, pack, option("variant", None)))))
        if example.startswith("sapsim compare"):  # which takes a part of a name for the whole
            for part in example.split()[2:4]:
                names += [f"{part}-{pack}", f"{patch}-{part}", f"{patch}-{pack}-{part}"]
        for name in names:
            folder, (patch, _, pack) = Path("results", name), name.partition("-")
            if name in self.own_rules:
                if not folder.exists():
                    rank_teams(self.own_rules[name], Tree(folder))
                if "advise" in example and not Tree(folder).solution.exists():
                    solve_tree(Tree(folder))
            elif patch in patch_names() and pack in pack_names(patch):
                tree = self.make_tree(patch, pack, solved="sapsim compare" not in example)
                if not folder.exists():
                    folder.symlink_to(tree.folder)

    def run_command(self, line, shown=""):
        words = shlex.split(line, comments=True)
        if words[:1] != ["sapsim"]:
            return
        ends = [i for i, word in enumerate(words) if word in ("|", ">", "&&")]
        arguments = words[1 : min(ends, default=len(words))]
        if arguments[:1] in (["run"], ["serve"]) and "--help" not in arguments:
            main.get_command(None, arguments[0]).make_context(arguments[0], arguments[1:])
            return
        self.provide_trees(line)
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert bool(result.exit_code) == shown.startswith("Error:"), f"{line}\n{result.output}"
        if shown.strip() and not ends:
            same = doctest.OutputChecker().check_output(shown, result.output, FLAGS)
            assert same, f"{line}\nprints\n{result.output}"

    def run_python(self, text):
        self.provide_trees(text)
        if ">>>" not in text:
            exec(text, self.namespace)
            return
        test = doctest.DocTestParser().get_doctest(text, self.namespace, "example", None, 0)
        assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
        self.namespace = test.globs

    def follow(self, examples):
        Path("results").mkdir()
        paths = [Path(block.file or f"example-{n}.yaml") for n, block in enumerate(examples)]
        for block, path in zip(examples, paths, strict=True):
            if block.file or block.language == "yaml":
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(block.text, encoding="utf-8")
        for block, path in zip(examples, paths, strict=True):
            joined = block.text.replace("\\\n", " ")
            if block.language == "yaml":
                self.load_yaml(path)
            elif block.language == "python":
                self.run_python(block.text)
            elif block.language in ("sh", "bash"):
                for line in re.findall(r"^sapsim .*", joined, re.M):
                    self.run_command(line)
            elif block.language == "console":
                for example in re.split(r"^\$ ", joined, flags=re.M)[1:]:
                    self.run_command(*example.split("\n", 1))


@pytest.fixture
def reader(make_tree, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    return Reader(make_tree)


@pages
@pytest.mark.slow
def test_the_examples_run(page, reader):
    reader.follow(list(blocks(page)))


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("console", "$ sapsim battle ant ant --json\n{}\n"),
        ("sh", "sapsim battle ant\n"),
        ("python", ">>> 1 + 1\n3\n"),
        ("yaml", "variants: {mine: {pets: {moskito: {attack: 1}}}}\n"),
    ],
)
def test_a_wrong_example_is_caught(language, text, reader):
    with pytest.raises((AssertionError, ValueError)):
        reader.follow([Block(language, None, text)])


@pages
def test_the_generated_tables_are_current(page):
    text = page.read_text(encoding="utf-8")
    generated = runpy.run_path(str(ROOT / "docs/generate.py"))["generated"]
    assert generated(text) == text, "run: python docs/generate.py"


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub derives them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pages
def test_the_links_lead_somewhere(page):
    for link in re.findall(r"\]\(([^)\s]+)", re.sub(r"`[^`\n]*`", "", prose(page))):
        if not re.match(r"\w+:", link):
            file, _, anchor = unquote(link).partition("#")
            target = page.parent / file if file else page
            assert target.exists(), link
            assert not anchor or target.suffix != ".md" or anchor in anchors(target), link
