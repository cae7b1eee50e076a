"""Keep players' names and ids out of the name of a file, which is all of its text that is shown."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

# In JSON, or in JSON that a string holds, where each quote has a backslash before it.
_PRIVATE = re.compile(
    r'(?:UserName|DisplayName|UserId|(?:User|Opponent)\\?": ?\{\\?"Id)'
    r'(\\?)": ?\1"(.{0,200}?)(?<!\\)\1"'
)
# A word also ends where the case changes or digits begin, as in `KaiVsLeo2`.
_WORD_EDGE = r"(?-i:(?!(?<=[a-z])[a-z]|(?<=[A-Z])[A-Z]|(?<=[A-Z])(?<![A-Z]{2})[a-z]|(?<=\d)\d))"


def players_in(content: bytes) -> Iterator[str]:
    """The names and ids that can still be made out in a file, however damaged it is."""
    for nested, text in set(
        _PRIVATE.findall(content.decode(json.detect_encoding(content), "ignore"))
    ):
        with suppress(ValueError):
            for _ in range(1 + len(nested)):
                text = json.loads(f'"{text}"')
        yield text


def _plain(text: str) -> str:
    """Without accents, which a file's name may have lost."""
    return normalize("NFC", re.sub("[\u0300-\u036f]", "", normalize("NFKD", text)))


def _pattern(player: str) -> str:
    """A file's name may have other spaces and punctuation than the player's own."""
    words = re.findall(r"[^\W_]+", player)
    loose = r"[\W_]*".join(words) if words else re.escape(player)
    # A short name counts only as a word of its own, since it may well be part of another.
    return loose if len("".join(words)) > 3 else f"{_WORD_EDGE}{loose}{_WORD_EDGE}"


def without_players(name: str, players: Iterable[str | None]) -> str:
    """A file's name, with `player` in place of any of these names or ids that stands in it."""
    private = {_plain(player) for player in players if player}
    private |= {part for player in private for part in re.findall(r"[^\W\d_]{4,}", player)}
    pattern = "|".join(map(_pattern, sorted(private, key=lambda text: (-len(text), text))))
    stem, found = re.subn(pattern, "player", _plain(unquote(Path(name).stem)), flags=re.IGNORECASE)
    return stem + Path(name).suffix if private and found else name
