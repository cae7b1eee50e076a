"""An `Action` as the numbers that the core takes, and back."""

from sapsim.game.position import NOTHING, Action, Offer, Position
from sapsim.game.run import actions
from sapsim.game.run.book import RunBook
from sapsim.game.run.state import (
    ACTIONS,
    BUY,
    CHOOSE,
    END,
    FREEZE,
    MERGE,
    MOVE,
    ROLL,
    SELL,
    Game,
    Run,
)
from sapsim.game.team import Pet
from sapsim.rules.model import LEVEL_XP, MAX_OPTIONS, MAX_PETS, Rules
from sapsim.rules.vocabulary import TARGETS

_FIRST_NUMBERS = {
    **{"buy": BUY, "onto": BUY, "feed": BUY, "sell": SELL, "merge": MERGE, "move": MOVE},
    **{"freeze": FREEZE, "thaw": FREEZE, "roll": ROLL, "end": END},
}


def _joins(pet: Pet, offer: Offer, rules: Rules) -> bool:
    partners = (pet.form, *(rules.pets[pet.species].joins or ())[:1])
    return offer.name in partners and max(pet.xp, offer.xp) < LEVEL_XP[-1]


def _choosing(position: Position, option: str) -> int:
    assert position.choice
    return CHOOSE + (MAX_OPTIONS if option == NOTHING else position.choice.options.index(option))


def _namesakes(position: Position, offer: Offer) -> list[int]:
    return [index for index, each in enumerate(position.offers) if each[:2] == offer[:2]]


def twins_passed(book: RunBook, position: Position, index: int) -> int:
    """`Action.passed`. It matters if something at hand takes the offers from one side."""
    offers = [each._replace(frozen=False) for each in position.offers]
    while index and offers[index - 1] == offers[index]:  # either leaves the same shop
        index -= 1
    if offers[index] not in offers[:index]:
        return 0
    picks = (TARGETS[step.target].pick for step in book.steps_in(position))
    return _namesakes(position, offers[index]).index(index) if {"left", "right"} & {*picks} else 0


def action_of(book: RunBook, position: Position, number: int) -> Action:
    """What a legal number does in a position."""
    verb = actions.verb_of(number)
    source, place = actions.source_of(number), actions.place_of(number)
    if verb in (ROLL, END):
        kept = tuple(offer for offer in position.offers if offer.frozen)
        return Action("roll" if verb == ROLL else "end", kept=kept)
    if verb == CHOOSE:
        assert position.choice
        return Action("choose", option=(*position.choice.options, *[NOTHING] * MAX_OPTIONS)[source])
    if verb == SELL:
        return Action("sell", place=place)
    if verb in (MERGE, MOVE):
        return Action("merge" if verb == MERGE else "move", place=place, other=source)
    offer, team = position.offers[source], position.team
    if verb == FREEZE:
        return Action("thaw" if offer.frozen else "freeze", offer)
    buy = Action("buy", offer, passed=twins_passed(book, position, source))
    if offer.is_food:
        return (
            buy if book.rules.foods[offer.name].shared else buy._replace(verb="feed", place=place)
        )
    pet = dict(zip(team.places, team.pets, strict=True)).get(place)
    return buy._replace(
        verb="onto" if pet and _joins(pet, offer, book.rules) else "buy", place=place
    )


def legal_actions(book: RunBook, game: Game, position: Position) -> list[Action]:
    legal = [False] * ACTIONS
    actions.mark_legal(game, book.run(position), legal)
    numbers = filter(legal.__getitem__, range(ACTIONS))
    return list(dict.fromkeys(action_of(book, position, number) for number in numbers))


def in_order(position: Position, action: Action, rules: Rules) -> tuple[Position, Action]:
    """The position with the pets in the action's order, and the action by their new places."""
    team, order, place = position.team, action.order, action.place
    pets = dict(zip(team.places, team.pets, strict=True))
    if action.verb == "buy" and place in pets and not order:
        assert action.offer and place is not None
        if _joins(pets[place], action.offer, rules):
            order, place = tuple(pets), list(pets).index(place)  # or the two would merge
    if not order:
        return position, action
    team = team._replace(pets=tuple(pets[old] for old in order), gaps=())
    if action.verb == "buy":
        team = team._replace(gaps=(place,) if place is not None and place < len(order) else ())
    else:
        place = None if place is None else order.index(place)
    other = None if action.other is None else order.index(action.other)
    return position._replace(team=team), action._replace(place=place, other=other, order=())


def numbers_of(book: RunBook, position: Position, action: Action) -> tuple[Run, tuple[int, ...]]:
    """The run from which a legal action starts, and its numbers: any freezing comes first."""
    position, action = in_order(position, action, book.rules)
    run, offer, place = book.run(position), action.offer, action.place
    if action.verb == "choose":
        return run, (_choosing(position, action.option),)
    verb = _FIRST_NUMBERS[action.verb]
    if verb in (ROLL, END):
        kept, freezes = list(action.kept), []
        for index, each in enumerate(position.offers):  # of twins, those that keep the given order
            stays = kept[:1] == [each] or kept.count(each) >= position.offers[index:].count(each)
            if each.frozen != stays:
                freezes.append(actions.number_of(FREEZE, index, 0))
            if stays:
                kept.remove(each)
        return run, (*freezes, verb)
    if verb == BUY and offer and place is None and not offer.is_food:
        place = max({*range(MAX_PETS)} - {*position.team.places})
    source = action.other or 0
    if offer:
        source = position.offers.index(offer, _namesakes(position, offer)[action.passed])
    return run, (actions.number_of(verb, source, place or 0),)


def take(book: RunBook, game: Game, position: Position, action: Action) -> Position:
    """Take a legal action, with the luck of the game's board. Of `end`, only the freezing."""
    run, numbers = numbers_of(book, position, action)
    for number in numbers:
        if number != END:
            actions.take(game, run, number)
    if action.verb == "sell" and action.option and run.choice.count:
        actions.take(game, run, _choosing(book.position(run), action.option))
    book.check(game)
    return book.position(run)
