"""Write the manual's tables of options and of the vocabulary from the code.

python docs/generate.py

A table stands between `<!-- NAME -->` and `<!-- end -->`. A test fails if one is out of date.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from sapsim.cli import main
from sapsim.formats import phrases
from sapsim.rules import vocabulary

PAGES = sorted(Path(__file__).parent.glob("*.md"))
SHARED = ("patch", "pack", "variant", "results", "as_json")
BLOCK = re.compile(r"^<!-- ([\w ]+) -->\n.*?^<!-- end -->$", re.M | re.S)
FILLED = {
    **{"target": "the target", "give": "give the target", "hand": "give the target a perk"},
    **{"stats": "`attack` and `health`", "plain_stats": "`attack` and `health`"},
    **{"amount": "`amount`", "s": "s", "model": "another", "item": "a pet or a food"},
    **{"mana_of": "`amount` mana, or all, from", "mana": "`amount` mana, or all"},
    **{"fired": "ability", "pet": "a pet", "toy": "a toy", "whose": "a pet's"},
}

Row = Iterable[str]


def listed(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def options(name: str) -> Iterator[Row]:
    context = click.Context(main)
    command = main.get_command(context, "battle" if name == "shared" else name)
    yield "option", "meaning"
    for option in command.params:
        is_wanted = (option.name in SHARED) == (name == "shared") or name == "run"
        if isinstance(option, click.Option) and is_wanted:
            meaning = " ".join(option.get_help_record(context)[1].split())
            meaning = re.sub(r"(?<![\w-])--[\w-]+", r"`\g<0>`", meaning)
            yield listed([*option.opts, *option.secondary_opts]), meaning


def triggers() -> Iterator[Row]:
    """Those that are not just a pet and an event."""
    yield "trigger", "fires"
    hearers = ("", *(f"{who}_" for who in vocabulary.HEARERS))
    combined = {event.format(who) for event in vocabulary.EVENTS for who in hearers}
    for name in vocabulary.TRIGGERS:
        if name not in combined:
            yield listed([name]), phrases.TRIGGERS[name]


def targets() -> Iterator[Row]:
    yield "target", "is"
    yield from ((listed([name]), phrases.TARGETS[name][0]) for name in vocabulary.TARGETS)


def effects(kind: str) -> Iterator[Row]:
    yield "effect", "needs one of", "may take", "does"
    for name, effect in vocabulary.EFFECTS.items():
        if kind == ("shop" if effect.shop else "aimed" if effect.aimed else "unaimed"):
            does = " ".join(phrases.EFFECTS[name].format_map(defaultdict(str, FILLED)).split())
            yield listed([name]), listed(effect.needs), listed(effect.may), does


def table(name: str) -> str:
    kind, *more = name.split()
    made = {"options": options, "triggers": triggers, "targets": targets, "effects": effects}
    head, *rows = (list(row) for row in made[kind](*more))
    lines = (f"| {' | '.join(row)} |" for row in rows)
    top = f"| {' | '.join(head)} |", "|---" * len(head) + "|"
    return "\n".join([f"<!-- {name} -->", *top, *lines, "<!-- end -->"])


def generated(text: str) -> str:
    return BLOCK.sub(lambda block: table(block[1]), text)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(generated(page.read_text("utf-8")), "utf-8")
