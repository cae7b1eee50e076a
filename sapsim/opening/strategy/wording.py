"""Actions in words. Places count from 1 at the front."""

from sapsim.game.shop.actions import Action
from sapsim.game.shop.shelf import Offer, Shelf, pet_offer
from sapsim.game.team import Pet
from sapsim.rules.model import Rules


def offer_text(offer: Offer, rules: Rules, shelf: Shelf | None = None) -> str:
    """An offer's name, with its stats or price where they tell it from another on the shelf.

    With no shelf to go by, they are given wherever they are not the usual ones.
    """
    if shelf is not None:
        if all(other[:-1] == offer[:-1] for other in shelf if other.name == offer.name):
            return offer.name
    elif offer._replace(choice=0) == (None if offer.is_food else pet_offer(offer.name, rules)):
        return offer.name
    if offer.is_food:
        return offer.name if offer.price else f"free {offer.name}"
    return f"{offer.name} {offer.attack}/{offer.health}"


def action_text(
    action: Action, rules: Rules, shelf: Shelf | None = None, pets: tuple[Pet, ...] = ()
) -> str:
    """Given `pets`, they are named, and otherwise numbered."""

    def pet(place: int) -> str:
        return str(pets[place] if pets else place + 1)

    item = offer_text(action.offer, rules, shelf) if action.offer else ""
    if action.verb == "roll":
        kept = ", ".join(offer_text(offer, rules, shelf) for offer in action.kept)
        return f"roll keeping {kept}" if kept else "roll"
    if action.verb == "end":
        return "end"
    if action.verb == "buy":
        text = f"buy {item} into place {action.place + 1}" if action.order else f"buy {item}"
    elif action.verb == "onto":
        text = f"buy {item} onto {pet(action.place)}"
    elif action.verb == "merge":
        text = f"merge {pet(action.other)} into {pet(action.place)}"
    elif action.verb == "feed":
        text = f"feed {item} to {pet(action.place)}"
    else:
        text = f"sell {pet(action.place)}" + (f" for {action.toy}" if action.toy else "")
    if len(action.order) > 1:
        text += f" with the team in the order {', '.join(map(pet, action.order))}"
    return text
