"""From a shop, a team and gold as a player types them to the hands that turn 1 can reach."""

from collections.abc import Container, Iterable
from itertools import permutations

from sapsim.errors import SapsimError
from sapsim.formats.notation import read_marked_team
from sapsim.formats.positions import offer_text, read_offers
from sapsim.formats.spelling import LATER_TURNS, tidy
from sapsim.game import position
from sapsim.game.position import Position
from sapsim.game.shop.actions import Hand
from sapsim.game.shop.shelf import Offer, Shelf, arrange, lowest_price
from sapsim.game.team import Pet, Team, nearest_teams
from sapsim.rules.model import Rules
from sapsim.turn1.shop.budget import Budget
from sapsim.turn1.shop.options import Shopkeeper, counted
from sapsim.turn1.strategy.graph import Graph

Marks = frozenset[str]


def read_shelf(text: str, rules: Rules) -> Shelf:
    """Freezing is free and can be undone until the roll, so a frozen offer is like any other."""
    offers = [Offer(*offer[:5]) for offer in read_offers(text, Position(), rules)]
    for offer in offers:
        if not offer.is_food and offer.name not in rules.shop_pets + rules.rewards:
            raise SapsimError(
                f"the shop of {rules.name} never offers {offer.name} on turn 1. "
                f"It offers: {', '.join(rules.shop_pets)}. {LATER_TURNS}"
            )
    pets = sum(offer.name in rules.shop_pets for offer in offers)
    foods = sum(offer.is_food and offer.price > 0 for offer in offers)
    for count, slots, what in (
        (pets, rules.shop.pet_slots, "pets"),
        (foods, rules.shop.food_slots, "foods"),
    ):
        if count > slots:
            free = " Write a stocked food as 'free apple'." if what == "foods" else ""
            raise SapsimError(
                f"this shop has {count} {what}, but there are slots for {slots}.{free}"
            )
    return arrange([offer._replace(choice=int(offer.name in rules.rewards)) for offer in offers])


def _fits(typed: Pet, marks: Marks, pet: Pet) -> bool:
    """Whether `pet` is `typed`, apart from what the player left out."""
    if "xp" not in marks and pet.level == typed.level:
        pet = pet._replace(xp=typed.xp)
    if "temp" not in marks:
        pet = pet._replace(temp_attack=0, temp_health=0)
    return (pet if "used" in marks else pet._replace(used=0)) == typed


def team_in_full(team: Team, counts: Iterable[str], used: Container[str]) -> str:
    """A team with nothing left out, so that it can be typed back.

    `counts` names those of `rolls` and `summons` that are to be written, and `used` the species
    whose spent uses are.
    """

    def in_full(pet: Pet) -> str:
        text = f"{pet._replace(used=0)}"
        text += "" if " xp" in text else f" xp{pet.xp}"
        text += "" if " temp" in text else " temp0/0"
        return text + (f" used{pet.used}" if pet.species in used else "")

    extras = [team.toy, *(f"{name} {getattr(team, name)}" for name in counts)]
    carried = ", ".join(filter(None, extras))
    pets = ", ".join(map(in_full, team.pets)) or "empty"
    return f"{pets} [{carried}]" if carried else pets


def ways_to_type(hands: list[Hand], counts: tuple[str, ...] = ()) -> str:
    """A line for each different team."""
    used = {pet.species for hand in hands for pet in hand.team.pets if pet.used}
    return "".join(sorted({f"\n  {team_in_full(hand.team, counts, used)}" for hand in hands}))


def _hands_with(text: str, graph: Graph, rules: Rules) -> list[Hand]:
    """The hands that the typed team could be, each with its pets in the typed order."""
    team, marks = read_marked_team(text, rules)
    carried = tidy(text).partition("[")[2]
    counts = [f"{name}s" for name in counted(rules) if name in carried]
    species = tuple(sorted(pet.species for pet in team.pets))
    hands = []
    for hand in graph.hands_by_species.get(species, ()):
        held = hand.team
        if held.toy != team.toy:
            continue
        if any(getattr(held, name) != getattr(team, name) for name in counts):
            continue
        for line in dict.fromkeys(permutations(held.pets)):
            if all(map(_fits, team.pets, marks, line)):
                hands.append(hand._replace(team=held._replace(pets=line)))
    if not hands:
        in_hand = (hand.team._replace(rolls=0, summons=0) for hand in graph.block_of)
        near = nearest_teams(team._replace(pets=tuple(sorted(team.pets))), in_hand)
        raise SapsimError(
            f"turn 1 of {rules.name} cannot build '{team}' with {rules.shop.gold} gold. "
            f"The nearest teams that it can: {'; '.join(map(str, near))}."
        )
    return hands


def _sorted(hand: Hand) -> Hand:
    return hand._replace(team=hand.team._replace(pets=tuple(sorted(hand.team.pets))))


def _why_not(shelf: Shelf, hands: list[Hand], graph: Graph, rules: Rules) -> str:
    shelves = {found for hand in hands for found in graph.shelves(graph.block_of[_sorted(hand)])}
    offers = {offer._replace(choice=0) for found in shelves for offer in found}
    for offer in shelf:
        if offer._replace(choice=0) not in offers:
            reward = " (it comes only as a level-up reward)" if offer.name in rules.rewards else ""
            text = offer_text(position.Offer(*offer), Position(), rules)
            return f"nothing can have put {text} there{reward}"

    def shape(offers: Shelf) -> str:
        foods = sum(offer.is_food for offer in offers)
        return f"{len(offers) - foods} pet(s) and {foods} food(s)"

    shapes = sorted(set(map(shape, shelves)), reverse=True)
    if shape(shelf) not in shapes:
        return f"it has {shape(shelf)}, but there would be {', or '.join(shapes)}"
    return "no run of actions leaves these offers together"


def _facing(shelf: Shelf, hands: list[Hand], graph: Graph, budget: Budget) -> list[Hand]:
    """Those of `hands` that can face `shelf`. One that can buy nothing sees only what is free."""
    free = tuple(offer for offer in shelf if not offer.price)
    return [
        hand
        for hand in hands
        if graph.can_face(_sorted(hand), free if budget.is_broke(hand) else shelf)
    ]


def _one_team(hands: list[Hand], gold: int, named: str) -> list[Hand]:
    hands = [hand for hand in hands if hand.gold == gold]
    if len({hand.team.pets for hand in hands}) > 1:
        raise SapsimError(
            f"{named} with {gold} gold fits several states; say which" + ways_to_type(hands)
        )
    return hands


def find_positions(
    graph: Graph, rules: Rules, shop: str | None, team: str, gold: int | None, free_rolls: int
) -> tuple[list[Hand], Shelf | None]:
    """The shelf, and the hands that fit, which differ at most in their counts of rolls and summons.

    With no `gold` given, it is the most that fits: the player is taken to have wasted none.
    With no `shop`, the gold must be too little to buy with, and the shelf is None.
    """
    shelf = () if shop is None else read_shelf(shop, rules)
    hands = _hands_with(team, graph, rules)
    named = f"'{read_marked_team(team, rules)[0]}'" if hands[0].team.pets else "an empty team"
    for field, wanted, what in (("free_rolls", free_rolls, "free rolls"), ("gold", gold, "gold")):
        possible = sorted({getattr(hand, field) for hand in hands})
        if wanted is not None and wanted not in possible:
            raise SapsimError(
                f"with {named}, turn 1 of {rules.name} cannot leave {wanted!r} {what}. "
                f"It can leave: {', '.join(map(str, possible))}."
            )
        hands = [hand for hand in hands if wanted in (None, getattr(hand, field))]
    if gold is None and not hands[0].team.pets and not hands[0].team.toy:
        hands = [hand for hand in hands if hand.gold == max(other.gold for other in hands)]

    budget = Budget(Shopkeeper(rules))
    fitting = _facing(shelf, hands, graph, budget)
    if shop is None or not (shop.strip() or fitting):
        spent = [hand.gold for hand in hands if hand.gold < lowest_price(rules)]
        if not spent:
            raise SapsimError(
                f"with {named} and {hands[0].gold} gold there is still something to buy, "
                "so give the shop, like --shop 'ant, fish, pig, apple'"
            )
        return _one_team(hands, max(spent), named), None
    rich = [hand for hand in hands if not budget.is_broke(hand)]
    # A hand that can buy nothing fits any shop, so it must not hide a mistake in the shop.
    if not fitting or (gold is None and rich and all(map(budget.is_broke, fitting))):
        golds = " or ".join(map(str, sorted({hand.gold for hand in rich or hands})))
        poor = " or ".join(map(str, sorted({hand.gold for hand in fitting})))
        raise SapsimError(
            f"turn 1 of {rules.name} cannot reach this shop with {named} and {golds} gold: "
            f"{_why_not(shelf, rich or hands, graph, rules)}."
            + (f" If you have {poor} gold left, give the gold." if fitting else "")
        )
    return _one_team(fitting, max(hand.gold for hand in fitting), named), shelf
