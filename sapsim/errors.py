"""The one exception that users are meant to see, and help with wording it."""

from collections.abc import Iterable

MOST_LISTED, NEAREST_LISTED = 80, 10  # choices in a message


class SapsimError(ValueError):
    """Bad input or a damaged file. The message names the cause and what to do about it."""


class TooLarge(SapsimError):
    """The work asked for is past a stated limit."""


class NotMade(SapsimError):
    """Results are missing. The message ends with the `command` that makes them."""

    def __init__(self, problem: str, command: str = "") -> None:
        super().__init__(f"{problem} {command}".rstrip())
        self.problem, self.command = problem, command


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is most likely a slip for, if any is close."""
    from difflib import get_close_matches

    names = list(choices)
    longer = [name for name in names if word in name.split("-")]  # as `pill` for `sleeping-pill`
    return next(iter(longer if len(longer) == 1 else get_close_matches(word, names, n=1)), None)


def listed(word: str, choices: Iterable[str]) -> str:
    """All of them, or of a list that is too long to read, those most like `word`."""
    from difflib import get_close_matches

    if len(names := sorted(choices)) <= MOST_LISTED:
        return ", ".join(names) or "none"
    alike = sorted(get_close_matches(word, names, NEAREST_LISTED, cutoff=0))
    return f"{', '.join(alike)}, and {len(names) - len(alike)} more"


def unknown(what: str, word: object, choices: Iterable[str], place: str = "") -> SapsimError:
    """The error for a word outside `choices`: the place, the nearest word, and the choices."""
    valid = sorted(choices)
    guess = nearest(str(word), valid)
    return SapsimError(
        (f"{place}: " if place else "")
        + f"unknown {what} '{word}'."
        + (f" Did you mean '{guess}'?" if guess else "")
        + f" Valid choices: {listed(str(word), valid)}."
    )


def endless(what: str) -> SapsimError:
    return SapsimError(
        f"{what} never ends under these rules: abilities keep setting each other off, or pets keep "
        "coming back. Give the ability a number of `uses`, or have it summon a token."
    )


def no_ranked_team(name: str) -> SapsimError:
    return SapsimError(f"{name} can build no team worth ranking: give it more gold")
