"""An `Action` as the numbers that the core takes, and back."""

from collections import Counter

from sapsim.game.position import Action, Position
from sapsim.game.run import actions
from sapsim.game.run.book import RunBook
from sapsim.game.run.state import ACTIONS, BUY, END, FREEZE, MERGE, MOVE, ROLL, SELL, Game, Run
from sapsim.rules.model import LEVEL_XP, MAX_PETS

_FIRST_NUMBERS = {
    **{"buy": BUY, "onto": BUY, "feed": BUY, "sell": SELL, "merge": MERGE, "move": MOVE},
    **{"freeze": FREEZE, "thaw": FREEZE, "roll": ROLL, "end": END},
}


def action_of(book: RunBook, position: Position, number: int) -> Action:
    """What a legal number does in a position."""
    verb = actions.verb_of(number)
    source, place = actions.source_of(number), actions.place_of(number)
    if verb in (ROLL, END):
        kept = tuple(offer for offer in position.offers if offer.frozen)
        return Action("roll" if verb == ROLL else "end", kept=kept)
    if verb == SELL:
        return Action("sell", place=place)
    if verb in (MERGE, MOVE):
        return Action("merge" if verb == MERGE else "move", place=place, other=source)
    offer, team = position.offers[source], position.team
    if verb == FREEZE:
        return Action("thaw" if offer.frozen else "freeze", offer)
    if offer.is_food:
        shared = book.rules.foods[offer.name].shared
        return Action("buy", offer) if shared else Action("feed", offer, place)
    pet = dict(zip(team.places, team.pets, strict=True)).get(place)
    joins = pet and pet.form == offer.name and pet.xp < LEVEL_XP[-1]
    return Action("onto" if joins else "buy", offer, place)


def legal_actions(book: RunBook, game: Game, position: Position) -> list[Action]:
    if position.toy_choice:
        return [Action("choose", toy=name) for name, toy in book.rules.toys.items() if toy.offered]
    legal = [False] * ACTIONS
    actions.mark_legal(game, book.run(position), legal)
    numbers = filter(legal.__getitem__, range(ACTIONS))
    return list(dict.fromkeys(action_of(book, position, number) for number in numbers))


def in_order(position: Position, action: Action) -> tuple[Position, Action]:
    """The position with the pets in the action's order, and the action by their new places."""
    team, order, place = position.team, action.order, action.place
    pets = dict(zip(team.places, team.pets, strict=True))
    if action.verb == "buy" and place in pets and not order:
        assert action.offer and place is not None
        if pets[place].form == action.offer.name and pets[place].xp < LEVEL_XP[-1]:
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
    position, action = in_order(position, action)
    run, offer, place = book.run(position), action.offer, action.place
    if action.verb == "choose":
        return run, ()
    verb = _FIRST_NUMBERS[action.verb]
    if verb in (ROLL, END):
        kept, freezes = Counter(action.kept), []
        for index, each in enumerate(position.offers):
            if each.frozen != (kept[each] > 0):
                freezes.append(actions.number_of(FREEZE, index, 0))
            kept[each] -= 1
        return run, (*freezes, verb)
    if verb == BUY and offer and place is None and not offer.is_food:
        place = max({*range(MAX_PETS)} - {*position.team.places})
    source = position.offers.index(offer) if offer else action.other or 0
    return run, (actions.number_of(verb, source, place or 0),)


def take(book: RunBook, game: Game, position: Position, action: Action) -> Position:
    """Take a legal action, with the luck of the game's board. Of `end`, only the freezing."""
    run, numbers = numbers_of(book, position, action)
    for number in numbers:
        if number != END:
            actions.take(game, run, number)
    if action.toy and run.toy_choice:
        actions.choose_toy(run, book.codes.kind("toys", action.toy))
    book.check(game)
    return book.position(run)
