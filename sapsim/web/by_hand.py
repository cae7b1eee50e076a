"""What the Shop tool cannot know of the last battle, so that the player is to type it."""

from collections.abc import Iterator

from sapsim.game.position import Position
from sapsim.game.run.book import RunBook
from sapsim.report.render import name
from sapsim.rules.formulas import measures

_FORM = "under “Type a position”"
_SAMPLED = (
    "What the battle has left is found from sampled battles, which can miss a rare case. "
    f"If your pets, toy, gold or free rolls are not as shown here, correct them {_FORM}."
)
_MEMORIES = {
    "last_enemy": ("your last opponent's pets", "last_enemies"),
    "survivor": ("the pets that outlived the last battle", "survivors"),
}


def after_battle(book: RunBook, fought: Position) -> str:
    """Nothing, unless the team has an ability whose effect can outlast the battle."""
    lasts = (
        step.permanent
        or step.effect in ("next_gold", "next_rolls")
        or "fainted" in measures(*step.formulas)
        for step in book.steps_in(Position(fought.team))
    )
    return _SAMPLED * any(lasts)


def _readers(book: RunBook, position: Position) -> Iterator[tuple[str, str]]:
    """Each pet that can still act on a memory in this shop, with that memory."""
    offered = [offer.name for offer in position.offers if not offer.is_food]
    for species in dict.fromkeys([*offered, *(pet.species for pet in position.team.pets)]):
        entry = book.rules.pets[species]
        if species in offered or "buy" not in entry.triggers:
            yield from ((species, step.like) for step in entry.steps if step.like in _MEMORIES)


def in_shop(book: RunBook, position: Position) -> str:
    return " ".join(
        f"{name(species)} goes by {what}, which the page does not know. Before you use it, add "
        f"them to “Anything else” {_FORM}, like “{field.replace('_', '-')} ant fish”."
        for species, memory in _readers(book, position)
        for what, field in [_MEMORIES[memory]]
        if position.turn > 1 and not getattr(position, field)
    )
