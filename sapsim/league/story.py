"""One run, told turn by turn."""

from collections.abc import Iterator

from sapsim.evaluate.outcome import RESULTS
from sapsim.formats.actions import action_text
from sapsim.formats.positions import marked_text, offer_text
from sapsim.game.position import Action, Position
from sapsim.game.run.play import action_of
from sapsim.game.run.state import Squad
from sapsim.league import arrays
from sapsim.league.agent import state
from sapsim.league.agent.state import Entry
from sapsim.league.arrays import Records
from sapsim.league.player import Player
from sapsim.league.summary import ToldTurn
from sapsim.rules.model import Rules

_RESULT_NAMES = {number: name for name, number in RESULTS.items()}


def _in_words(action: Action, position: Position, rules: Rules) -> str:
    """Pets go by their species, and the freezing is told as it is done."""
    team, place = position.team, None if action.verb == "buy" else action.place
    species = {at: pet.species for at, pet in zip(team.places, team.pets, strict=True)}
    offers = {offer: offer_text(offer, position, rules) for offer in position.offers}
    return action_text(action._replace(place=place, kept=()), offers, species.__getitem__)


def tell(player: Player, log: Records) -> Iterator[ToldTurn]:
    """`log` is of one run by this player, with its actions."""
    book, shown, is_rolled = player.book, set[int](), False
    shops: list[tuple[str, list[str]]] = []
    for entry in (arrays.one(Entry, item) for item in log):
        run = entry.run
        if entry.what == state.ACTION:
            position = book.position(run)
            serials = {run.offers[index].serial for index in range(run.offer_count)}
            if not shops or is_rolled or serials - shown:  # a level-up or an ability can add some
                texts = (marked_text(offer, position, book.rules) for offer in position.offers)
                shops.append((", ".join(texts) or "empty", []))
            action = action_of(book, position, entry.action)
            shops[-1][1].append(_in_words(action, position, book.rules))
            shown, is_rolled = serials, action.verb == "roll"
        elif entry.what == state.TURN_END:
            other = arrays.one(Squad, player.session.pool.squads[entry.opponent])
            team, opponent = (
                str(book.team(each, in_shop=False)) for each in (entry.fielded, other)
            )
            result = _RESULT_NAMES[entry.result]
            yield ToldTurn(run.turn, run.lives, run.trophies, shops, team, opponent, result)
            shops = []
