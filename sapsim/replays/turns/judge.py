"""Judge recorded turns: each is explained, unexplained, or cannot be judged."""

import ctypes
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import compress
from typing import Any, NamedTuple

from sapsim.arena.hosting import Session
from sapsim.compiler.records import address, call, clear, copy
from sapsim.errors import SapsimError
from sapsim.game.picks import LAST_SERIAL
from sapsim.game.position import Action, Position
from sapsim.game.run.actions import source_of
from sapsim.game.run.book import RunBook, book_for
from sapsim.game.run.play import action_of, twins_passed
from sapsim.game.run.state import Run
from sapsim.game.shop.offers import food_slots, tier_on
from sapsim.game.state import MAX_OFFERS
from sapsim.replays import schema
from sapsim.replays.boards import known
from sapsim.replays.packs import pack_rules
from sapsim.replays.turns import search, state
from sapsim.replays.turns.records import (
    Logged,
    RecordedTurn,
    is_hard,
    items_of,
    offers_of,
    position_of,
    toy_of,
)
from sapsim.replays.turns.state import MAX_MOVES, SERIALS, Move, Turn
from sapsim.replays.turns.summary import VERDICTS
from sapsim.rules.ids import name_of, shop_order
from sapsim.rules.listed_packs import OWN_LISTS, Deck
from sapsim.rules.model import MAX_PETS, level_of
from sapsim.rules.patches import DEFAULT_PACK
from sapsim.rules.whole_runs import by_tier, mixed_for_runs, tier_foods, tier_pets

MOST_TRIES = 6000  # of one search; a turn can have two
EXPLAINED, UNEXPLAINED, UNJUDGED = VERDICTS

_INTERPRETED = ctypes.CFUNCTYPE(None, ctypes.c_int64)(search.carry_out)


class Verdict(NamedTuple):
    verdict: str
    cause: str = ""  # what first differs from the record, or why the turn cannot be judged
    item: str = ""  # the pet, food or toy of that difference, if it has one
    tries: int = 0
    by_seeds: bool = False  # whether it is explained with the shops that its seeds give


def _serial(given: schema.Id | None) -> int:
    if given and not 0 <= given.serial < LAST_SERIAL:
        raise SapsimError("a number of the turn is past the game's limits")
    return given.serial if given else 0


def _place(point: schema.Point | None) -> int:
    if point and not 0 <= point.x < MAX_PETS:
        raise SapsimError("a number of the turn is past the game's limits")
    return MAX_PETS - 1 - (point.x if point else 0)


class Judge:
    """It serves one patch, with any pack, and one thread at a time."""

    def __init__(self, book: RunBook, compiled: bool = True) -> None:
        self.book, self.turn, self._session = book, Turn(), Session(book, compiled)
        self._session.game.board.dice.seed, self._pack = 0, object()
        self.turn.host, self.turn.most_tries = self._session.host, MOST_TRIES
        self.turn.usual_leap = 1 if book.rules.patch == "0.44" else 15
        self._session.game.board.question = self.turn
        if compiled:
            from sapsim.replays.turns import kernel  # numba takes a while to import

            self.turn.answerer = kernel.load().address
        else:
            self.turn.answerer = ctypes.cast(_INTERPRETED, ctypes.c_void_p).value or 0
        self._ordered: dict[str, list[list[int]]] = {}  # all that each tier's shop can offer

    def _tiers(self, section: str, numbers: list[int]) -> list[tuple[str, ...]]:
        rules = self.book.rules
        return by_tier(section, sorted(known(section, n, rules) for n in numbers), rules)

    def _use_pack(self, board: schema.Board) -> None:
        if (key := (board.pack, board.deck)) == self._pack:
            return
        if (pack := name_of("packs", board.pack)) in OWN_LISTS:
            deck = board.deck or Deck()
            pets, foods = self._tiers("pets", deck.pets), self._tiers("foods", deck.foods or [])
            if not all(pets):
                raise SapsimError(f"the {pack} pack lacks the pets of a tier")
        else:
            rules = pack_rules(self.book.rules.patch, pack)
            pets, foods = tier_pets(rules), tier_foods(rules)
        self._pack = None
        self.book.set_shop(self._session.game, pets, foods)
        for section, tiers in ("pets", pets), ("foods", foods):
            order = shop_order(section)
            sold: list[str] = []
            self._ordered[section] = []
            for names in tiers:
                sold = sorted([*sold, *names], key=lambda name: order.get(name, len(order)))
                self._ordered[section].append([self.book.number(section, name) for name in sold])
        self._pack = key

    def _read(self, run: Run, board: schema.Board) -> None:
        copy(run, self.book.run(position_of(board, self.book.rules)))
        run.serial = _serial(schema.Id(board.serial))
        for slot, item in enumerate(board.pets.items):
            run.squad.pets[MAX_PETS - 1 - slot].bonus.serial = _serial(item.id if item else None)
        for index, item in enumerate(offers_of(board)):
            run.offers[index].serial = _serial(item.id)

    def _write_move(self, move: Move, logged: Logged) -> None:
        turn, request = self.turn, logged.request
        clear(move)
        move.kind, move.place = logged.kind, _place(request.point) * (logged.kind == schema.BUY)
        named = request.pet or request.source or request.food or request.sold or request.answer
        move.item, move.target = _serial(named), _serial(request.target or request.eater)
        move.seed = -1 if logged.seed is None else abs(logged.seed) % 2**31
        turn.used[move.item % SERIALS] = True
        if logged.food:
            move.food = self.book.number(
                "foods", known("foods", logged.food.number, self.book.rules)
            )
            move.price, turn.seen[move.item % SERIALS] = logged.food.price, move.food
        changes = request.changes or schema.Changes()
        for placing in changes.placings or ():
            move.places, move.order[_place(placing.point)] = True, _serial(placing.pet)
        for move.listed, each in enumerate((changes.freezings or [])[:MAX_OFFERS], start=1):
            move.offers[move.listed - 1] = _serial(each.item) * (-1 if each.frozen else 1)
            turn.listed[_serial(each.item) % SERIALS] = True

    def _write_sightings(self, board: schema.Board) -> None:
        """The kinds that the turn's end shows. A pet that was merged was of its target's kind."""
        turn, end, seen = self.turn, self.turn.goal, self.turn.seen
        for index in range(end.offer_count):
            seen[end.offers[index].serial % SERIALS] = end.offers[index].kind
        for pet in (end.squad.pets[place] for place in range(MAX_PETS)):
            seen[pet.bonus.serial % SERIALS] = self.book.codes.table.kinds[pet.kind].species
        if toy := toy_of(board):
            seen[_serial(toy.id) % SERIALS] = end.squad.toy.kind
        for move in (turn.moves[number] for number in reversed(range(turn.move_count))):
            if move.kind == schema.MERGE:
                seen[move.item % SERIALS] = seen[move.target % SERIALS]
        seen[0] = 0

    def _write(self, recorded: RecordedTurn) -> None:
        turn, start, end = self.turn, recorded.start, recorded.end
        if start is None or start.turn + 1 != end.turn:
            raise SapsimError("the turn's start is not recorded")
        if is_hard(start) or is_hard(end):
            raise SapsimError("the game is in hard mode")
        logged = recorded.logged()
        kinds = [each.kind for each in logged]
        if kinds[:1] + kinds[-1:] != [schema.START, schema.END] or len(kinds) > MAX_MOVES:
            raise SapsimError(f"the turn's actions are not all recorded, or are over {MAX_MOVES}")
        self._use_pack(end)
        self._read(turn.start, start)
        self._read(turn.goal, end)
        turn.start.turn, turn.move_count = max(start.turn, 1), len(logged)
        arrays: Any = turn.seen, turn.used, turn.listed, turn.guessed, turn.pets, turn.foods
        for array in arrays[:4]:
            ctypes.memset(array, 0, ctypes.sizeof(array))
        for array, ordered in zip(arrays[4:], self._ordered.values(), strict=True):
            sold = ordered[tier_on(end.turn) - 1]
            array[: len(sold)] = sold
        for number, each in enumerate(logged):
            self._write_move(turn.moves[number], each)
        self._write_sightings(end)
        turn.contradicted = name_of("packs", end.pack) in OWN_LISTS  # their order is only fitted

    def _item(self) -> str:
        """Of the first difference in the turn that came nearest."""
        turn, best, names = self.turn, self.turn.best, self.book.codes.names
        if best.cause in (state.MISSING, state.ILLEGAL):
            move = turn.moves[best.at]
            if move.kind == schema.FEED:
                return self.book.food_names.get(move.food, "")
            return names.get(turn.seen[move.item % SERIALS], "") * (move.kind != schema.CHOOSE)
        if best.cause == state.FROZEN and best.at >= 0:
            offer = turn.goal.offers[best.at]
            return (self.book.food_names if offer.is_food else names)[offer.kind]
        squads = turn.goal.squad, turn.nearest.squad
        if best.cause == state.TOY:
            return names.get(squads[0].toy.kind or squads[1].toy.kind, "")
        if state.PET <= best.cause <= state.MANA:
            return names.get(squads[0].pets[best.at].kind or squads[1].pets[best.at].kind, "")
        return ""

    def blind_offers(self, recorded: RecordedTurn) -> list[schema.Item]:
        """Of the turn just explained: those of a last roll after which nothing could be bought."""
        turn, end = self.turn, recorded.end
        move = turn.moves[max(turn.move_count - 2, 0)]
        if move.kind != schema.ROLL or end.gold or end.free_rolls or turn.best.doubts:
            return []
        serials = range(move.first_serial + 1, move.last_serial + 1)
        new = [item for item in offers_of(end) if item.id.serial in serials]
        is_stocked = len(end.shop_foods or ()) > food_slots(self._session.game.board, end.turn)
        return new if len(new) == len(serials) and not is_stocked else []

    def moves_made(self) -> Iterator[tuple[Position, Action]]:
        """Of the turn just explained, without the offers and options that no record tells of."""
        turn, book = self.turn, self.book
        for number in range(1, turn.move_count):
            move = turn.moves[number]
            position = book.position(move.before)
            action = action_of(book, position, move.action)
            serials = (move.before.offers[n].serial % SERIALS for n in range(len(position.offers)))
            known = [not turn.guessed[n] or turn.used[n] or turn.listed[n] for n in serials]
            offers = list(compress(position.offers, known))
            lone = {
                n for n, count in Counter(offer.choice for offer in offers).items() if count == 1
            }
            unlinked = {o: o._replace(choice=0) if o.choice in lone else o for o in offers}
            if choice := position.choice:
                choice = choice._replace(
                    options=tuple(o for o in choice.options if o == action.option)
                )
            position = position._replace(offers=tuple(unlinked[o] for o in offers), choice=choice)
            if action.passed:
                index = sum(known[: source_of(move.action)])
                action = action._replace(passed=twins_passed(book, position, index))
            kept = tuple(unlinked[offer] for offer in action.kept if offer in unlinked)
            yield (
                position,
                action._replace(offer=action.offer and unlinked[action.offer], kept=kept),
            )

    def judge(self, recorded: RecordedTurn) -> Verdict:
        try:
            self._write(recorded)
        except SapsimError as error:
            return Verdict(UNJUDGED, str(error))
        turn = self.turn
        call(turn.answerer, address(turn))
        if not turn.best.errors:
            for item in items_of(recorded.end):
                if item.level != level_of(item.xp or 0):
                    name = name_of("pets", item.number)
                    return Verdict(UNEXPLAINED, state.CAUSES[state.XP], name, turn.tries)
            return Verdict(EXPLAINED, tries=turn.tries, by_seeds=turn.trusts_seeds)
        return Verdict(UNEXPLAINED, state.CAUSES[turn.best.cause], self._item(), turn.tries)


@cache
def judge_for(patch: str) -> Judge:
    return Judge(book_for(mixed_for_runs(pack_rules(patch, DEFAULT_PACK))))
