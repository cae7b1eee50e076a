"""The one exception that users are meant to see, and help with wording it."""

from collections.abc import Iterable


class SapsimError(ValueError):
    """Bad input or a damaged file. The message names the cause and what to do about it."""


class TooLarge(SapsimError):
    """The work asked for is past a stated limit."""


class NotMade(SapsimError):
    """Results are missing. The message ends with the `command` that makes them."""

    def __init__(self, problem: str, command: str = "") -> None:
        super().__init__(f"{problem} {command}".rstrip())
        self.command = command


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is most likely a slip for, if any is close."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word, list(choices), n=1)), None)


def unknown(what: str, word: object, choices: Iterable[str], place: str = "") -> SapsimError:
    """The error for a word outside `choices`: the place, the nearest word, and all of them."""
    valid = sorted(choices)
    guess = nearest(str(word), valid)
    return SapsimError(
        (f"{place}: " if place else "")
        + f"unknown {what} '{word}'."
        + (f" Did you mean '{guess}'?" if guess else "")
        + f" Valid choices: {', '.join(valid) or 'none'}."
    )


def endless(what: str) -> SapsimError:
    return SapsimError(
        f"{what} never ends under these rules: abilities keep setting each other off, or pets keep "
        "coming back. Give the ability a number of `uses`, or have it summon a token."
    )
