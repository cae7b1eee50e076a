"""The adviser for whole runs, which gives the estimates of `sapsim advise --turn`."""

import re
from functools import lru_cache
from pathlib import Path

from sapsim.errors import SapsimError, TooLarge, unknown
from sapsim.evaluate.outcome import RESULTS
from sapsim.game.run.book import Item, RunBook, book_for
from sapsim.game.run.state import END, MERGE, ROLL, SELL, Run
from sapsim.league import advice
from sapsim.league.positions import read_run
from sapsim.league.sequels import Explorer, Sequel
from sapsim.league.standing import Standing
from sapsim.league.stored import LeagueFiles
from sapsim.league.wording import action_text, item_text, items_of
from sapsim.rules.model import MAX_PETS, Rules
from sapsim.store import read_json
from sapsim.store.locate import patch_file_in
from sapsim.store.outdated import outdated
from sapsim.text.describe import describe
from sapsim.text.notation import read_battle_team
from sapsim.web import engine
from sapsim.web.library import Library
from sapsim.web.shop import RUN, Advice, Move, OfferView, Outcome, Position
from sapsim.web.views import team_view

_MEASURE = (
    "A move's value is the trophies that you can expect at the end of the run, if the league's "
    "agent plays on against the league's teams. It is an estimate, and ± covers its sampling (95%) "
    "but not the model's own mistakes. The rates are those of this turn's battle."
)
_NUMBERS = ("turn", "gold", "lives", "trophies", "free_rolls")


def load_kernels() -> None:
    from sapsim.league import kernel
    from sapsim.league.agent import kernel as agent_kernel

    kernel.load()
    agent_kernel.load()


KERNELS = engine.Loader(load_kernels, "The league's agent is starting.")


@lru_cache(maxsize=4)
def _book(rules: Path, stamp: int) -> RunBook:
    return book_for(read_json(rules, Rules))


def _named_places(book: RunBook, run: Run, action: int) -> list[int]:
    """The places of the pets that the words of an action name."""
    place = action % MAX_PETS
    if action >= SELL:
        return [(action - MERGE) // MAX_PETS] * (action >= MERGE) + [place]
    names_a_pet = action_text(book, run, action).endswith((f" to {place + 1}", f"onto {place + 1}"))
    return [place] * names_a_pet


class _Teller:
    """Puts one answer's positions and moves in the page's terms."""

    def __init__(self, book: RunBook) -> None:
        self._book, self._rules, self.explorer = book, book.rules, Explorer(book)

    def _offer(self, run: Run, item: Item) -> OfferView:
        entry = (self._rules.foods if item.is_food else self._rules.pets)[item.name]
        marks = ["frozen"] * item.frozen + ["linked"] * bool(item.choice)
        price = f"{item.price} gold" if item.price else "free"
        details = [price] if item.is_food else [f"{item.attack}/{item.health}"]
        details += [price] * (not item.is_food and item.price != self._rules.shop.price)
        text = " ".join([*marks, item_text(self._book, run, item)])
        about = describe(entry, self._rules.pools)
        return OfferView(text, item.name, entry.emoji, ", ".join(details + marks), about)

    def outcome(self, sequel: Sequel, moved: bool = True) -> Outcome:
        """After a move, the pets close up, since their order is chosen when the turn ends."""
        run, team = sequel.run, self._book.team(sequel.run.squad)
        team = team._replace(gaps=()) if moved else team
        run.shop_health = run.shop_attack  # a position has one bonus for both
        numbers = {name: getattr(run, name) for name in _NUMBERS}
        return Outcome(
            {"team": str(team), **numbers, "shop_bonus": run.shop_attack, "result": ""},
            team_view(team, self._rules),
            run.gold,
            [self._offer(run, item) for item in sequel.known],
            [[self._offer(run, item) for item in sorted(slot)] for slot in sequel.unknown],
        )

    def _words(self, run: Run, move: advice.Move) -> tuple[str, list[str]]:
        """With the emoji. A pet's place is told if the team has another of its species."""
        book, action, emoji = self._book, move.named, []
        if action in (ROLL, END):
            words = re.sub("^end", "end the turn", move.estimate.action)
            thaws = "keeping" not in words and any(item.frozen for item in items_of(book, run))
            return words + " with nothing frozen" * thaws, []
        kinds = [run.squad.pets[place].kind for place in range(MAX_PETS)]
        places, words = _named_places(book, run, action), action_text(book, run, action, named=True)
        if any(kinds.count(kinds[place]) > 1 for place in places):
            words += f" (place {' into '.join(str(place + 1) for place in places)})"
        if move.start is not run:
            order = ", ".join(pet.species for pet in book.team(move.start.squad).pets)
            words += f" with the team in the order {order}"
        if action < SELL:
            item = book.item(run.offers[action // MAX_PETS])
            emoji.append((self._rules.foods if item.is_food else self._rules.pets)[item.name].emoji)
        emoji += [self._rules.pets[book.codes.names[kinds[place]]].emoji for place in places]
        return words, list(dict.fromkeys(emoji))

    def move(self, run: Run, move: advice.Move, best: bool) -> Move:
        estimate, (words, emoji) = move.estimate, self._words(run, move)
        try:
            sequels = self.explorer.after_move(move.start, move.numbers)
        except TooLarge:  # the page then asks for the position
            sequels = []
        outcomes = list(map(self.outcome, sequels))
        order, ended, freezing = None, None, ""
        if estimate.order:
            order = team_view(read_battle_team(estimate.order, self._rules), self._rules)
            kept = ", ".join(item.name for item in sequels[0].known if item.frozen)
            freezing = f"Freeze only this: {kept}." if kept else "Leave nothing frozen."
            shop = ", ".join(offer.text for offer in outcomes[0].known) or "empty"
            ended, outcomes = outcomes[0].fields | {"team": order.text, "shop": shop}, []
        return Move(
            action=estimate.action,
            words=words,
            emoji=emoji,
            value=estimate.value,
            error=estimate.error,
            best=best,
            chances=(estimate.win, estimate.draw, estimate.loss),
            order=order,
            freezing=freezing,
            ended=ended,
            outcomes=outcomes,
        )


def _after_battle(teller: _Teller, run: Run, result: str) -> tuple[list[Outcome], str]:
    """The ways in which the next turn can begin, or else the words that end the run."""
    if result not in RESULTS:
        raise unknown("result", result, RESULTS)
    try:
        sequels = teller.explorer.after_battle(run, result)
    except TooLarge as error:
        raise SapsimError(f"{error}. Type the position in which the next turn begins.") from None
    last = sequels[0].run
    if last.turn == run.turn:
        trophies = "1 trophy" if last.trophies == 1 else f"{last.trophies} trophies"
        return [], f"The run ends on turn {last.turn} with {trophies}."
    return list(map(teller.outcome, sequels)), ""


def _weighed(files: LeagueFiles, run: Run, only_ending: bool) -> list[advice.Move]:
    """The work is a fixed number of tries, and lets other threads run."""
    KERNELS.require()
    with engine.place():
        return advice.Adviser(files).weigh(run, only_ending)


def advise_whole_run(library: Library, asked: Position) -> Advice:
    files, patch = library.league(asked), library.patch_option(asked.patch)
    book = _book(files.rules, files.rules.stat().st_mtime_ns)
    notice = outdated(files, patch_file_in(patch)) or ""
    teller, shop, team = _Teller(book), asked.shop.strip(), asked.team.strip()
    numbers = {name: getattr(asked, name) for name in Standing._fields}
    if team and not shop and asked.gold is None:
        numbers["gold"] = 0
    standing = Standing(**{name: value for name, value in numbers.items() if value is not None})
    run = read_run(book, shop, team, standing)
    here = teller.outcome(Sequel(run, items_of(book, run), []), moved=False)
    told = Advice(
        here=here, goal=RUN, measure=_MEASURE, opponent="the league's teams", notice=notice
    )
    if asked.result:
        told.outcomes, told.over = _after_battle(teller, run, asked.result)
    elif shop or team:
        moves: dict[str, advice.Move] = {}  # offers that are worded alike make one move
        for move in _weighed(files, run, only_ending=not shop):
            moves.setdefault(move.estimate.action, move)
        told.moves = [teller.move(run, move, not rank) for rank, move in enumerate(moves.values())]
    else:
        KERNELS.start()  # while the player tells the shop
        told.outcomes = list(map(teller.outcome, teller.explorer.first_shop(run)))
    return told
