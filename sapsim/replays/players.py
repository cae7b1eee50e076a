"""Keep players' names and ids out of the name of a file, which is all of its text that is shown."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

# In JSON, or in JSON that a string holds, where each quote has a backslash before it.
_PRIVATE = re.compile(
    r'(?:UserName|DisplayName|UserId|(?:User|Opponent)\\?": ?\{\\?"Id)'
    r'(\\?)": ?\1"(.{1,200}?)(?<!\\)\1"'
)


def players_in(content: bytes) -> Iterator[str]:
    """The names and ids that can still be made out in a file, however damaged it is."""
    for nested, text in set(
        _PRIVATE.findall(content.decode(json.detect_encoding(content), "ignore"))
    ):
        with suppress(ValueError):
            for _ in range(1 + len(nested)):
                text = json.loads(f'"{text}"')
        yield text


def without_players(name: str, players: Iterable[str | None]) -> str:
    """A file's name, with `player` in place of any of these names or ids that stands in it."""
    stem, suffix = Path(name).stem, Path(name).suffix
    private = sorted(set(filter(None, players)), key=lambda text: (-len(text), text))
    # A short name counts only as a word of its own, since it may well be part of another.
    pattern = "|".join(
        re.escape(text) if len(text) > 3 else rf"(?<![^\W_]){re.escape(text)}(?![^\W_])"
        for text in private
    )
    return re.sub(pattern, "player", stem, flags=re.IGNORECASE) + suffix if private else name
