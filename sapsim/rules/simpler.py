"""When a simpler entry of turn 1 gives way to its full one, because of a user's rules."""

from collections.abc import Callable, Iterator

from sapsim.rules.changes import Draft
from sapsim.rules.model import Carrier, Food, Rules, all_levels
from sapsim.rules.reading import term
from sapsim.rules.vocabulary import SHOP_TRIGGERS, TRIGGERS

Words = set[tuple[str, str]]  # each with the name of its entry


def _words_of(entry: Carrier | Food, is_simpler: bool) -> Iterator[str]:
    in_shop = isinstance(entry, Food) or not SHOP_TRIGGERS.isdisjoint(entry.triggers)
    for step in entry.steps:
        yield from () if is_simpler else map(term, all_levels(step.perk))
        yield "harm_in_shop" * (in_shop and step.effect in ("faint", "damage"))
        yield from () if isinstance(entry, Food) else (step.effect, step.per or "")
    if not isinstance(entry, Food):
        yield from (*(TRIGGERS[trigger].event for trigger in entry.triggers), *entry.measures)


def _words(rules: Rules, draft: Draft) -> Words:
    simpler = {name for section, name in draft.full if section == "pets"}
    entries: list[tuple[str, Carrier | Food]] = [*rules.carriers(), *rules.foods.items()]
    return {(name, each) for name, entry in entries for each in _words_of(entry, name in simpler)}


def _offered(rules: Rules) -> set[tuple[str, bool]]:
    """With whether the first shop can have it."""
    first = {(name, True) for name in (*rules.shop_pets, *rules.shop_foods)}
    return first | {(name, False) for name in rules.rewards}


def cut_for_user(
    draft: Draft, cut: Callable[[], Rules], plain: Draft, shipped: Rules | None
) -> Rules:
    """With each full entry whose simpler one ignores a word that the user brings.

    The `shipped` rules of the pack are known to be right. But an entry that those only reach by
    luck can, once it is on offer, meet any other.
    """
    if not draft.unless:  # as in whole rules, which have no simpler entries
        return cut()
    perks = draft.sections["perks"].items()
    changed = {term(f"changed_{n}") for n, e in perks if e != plain.sections["perks"].get(n, e)}
    known, known_offers = (_words(shipped, plain), _offered(shipped)) if shipped else (set(), set())
    while True:
        words = _words(rules := cut(), draft)
        new = {name for name, _ in _offered(rules) - known_offers}
        brought = {word for name, word in words if name in new or (name, word) not in known}
        every = {word for _, word in words}
        wrong = [
            (section, name)
            for section, name in draft.full
            if name in getattr(rules, section)
            and draft.unless.get(name, set()) & (changed | (every if name in new else brought))
        ]
        if not wrong:
            return rules
        for section, name in wrong:
            draft.restore(section, name)
