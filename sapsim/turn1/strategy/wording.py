"""From the terms of turn 1's own shop to the game's, in which they are told."""

from sapsim.formats.actions import action_text
from sapsim.formats.positions import offer_text
from sapsim.game.position import Action, Offer, Position
from sapsim.game.shop import actions
from sapsim.game.shop.shelf import Shelf
from sapsim.game.team import Pet
from sapsim.rules.model import Rules


def plain_position(hand: actions.Hand, shelf: Shelf) -> Position:
    return Position(hand.team, tuple(Offer(*offer) for offer in shelf), hand.gold, hand.free_rolls)


def plain_action(action: actions.Action, shelf: Shelf = ()) -> Action:
    """For any action but `end`. An offer that is kept without its partner has lost its `choice`."""
    left, kept = list(shelf), []
    for offer in action.kept:
        alike = [other for other in left if other[:-1] == offer[:-1]]
        kept.append(left.pop(left.index(offer if offer in left else alike[0])) if alike else offer)
    placed = action.verb != "roll" and (action.verb != "buy" or action.order)
    return Action(
        action.verb,
        Offer(*action.offer) if action.offer else None,
        action.place if placed else None,
        action.other if action.verb == "merge" else None,
        action.toy,
        tuple(Offer(*offer) for offer in kept),
        action.order if len(action.order) > 1 else (),
    )


def recipe_text(step: actions.Action, pets: tuple[Pet, ...], rules: Rules) -> str:
    """A recipe has no shop to go by, so it spells out its pets and says which food is free."""
    action, names = plain_action(step), {}
    for offer in filter(None, (action.offer, *action.kept)):
        free = offer.is_food and not offer.price
        names[offer] = f"free {offer.name}" if free else offer_text(offer, Position(), rules)
    return action_text(action, names, lambda place: str(pets[place]))
