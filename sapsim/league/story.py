"""One run, told turn by turn."""

from collections.abc import Iterator

from sapsim.agent.player import Player
from sapsim.agent.policy import Policy
from sapsim.arena import arrays, opponents, requests
from sapsim.arena.requests import ask
from sapsim.compiler.records import address
from sapsim.evaluate.outcome import RESULTS
from sapsim.formats.actions import action_text
from sapsim.formats.positions import marked_text, offer_text
from sapsim.game.position import Action, Position
from sapsim.game.run.play import action_of
from sapsim.game.run.state import END, Run, Squad
from sapsim.league.summary import ToldTurn
from sapsim.rules.model import Rules

_RESULT_NAMES = {number: name for name, number in RESULTS.items()}


def _in_words(action: Action, position: Position, rules: Rules) -> str:
    """Pets go by their species, and the freezing is told as it is done."""
    team, place = position.team, None if action.verb == "buy" else action.place
    species = {at: pet.species for at, pet in zip(team.places, team.pets, strict=True)}
    offers = {offer: offer_text(offer, position, rules) for offer in position.offers}
    return action_text(action._replace(place=place, kept=()), offers, species.__getitem__)


def tell(player: Player, seed: int) -> Iterator[ToldTurn]:
    """A run against the pool of the player's world."""
    book, host, policy, run = player.book, player.world.host, Policy(player), Run()
    shops: list[tuple[str, list[str]]] = []
    shown, is_rolled, host.game.board.dice.seed = set[int](), False, seed
    ask(host, requests.BEGIN, address(run), 0)
    while True:
        position, number = book.position(run), policy.action(run)
        serials = {run.offers[index].serial for index in range(run.offer_count)}
        if not shops or is_rolled or serials - shown:  # a level-up or an ability can add some
            plain = (offer._replace(kept=False, boosted=False) for offer in position.offers)
            texts = (marked_text(offer, position, book.rules) for offer in plain)
            shops.append((", ".join(texts) or "empty", []))
        action = action_of(book, position, number)
        shops[-1][1].append(_in_words(action, position, book.rules))
        shown, is_rolled = serials, action.verb == "roll"
        if number != END:
            requests.take(host, run, number)
            continue
        ask(host, requests.END_TURN, address(run), 0)
        drawn = opponents.draw_by_weight(host.game, host.pool, run.turn)
        other = arrays.one(Squad, player.world.pool.squads[drawn])
        team, opponent = (str(book.team(each, in_shop=False)) for each in (run.squad, other))
        result = ask(host, requests.FIGHT_FOR, address(run), address(other))
        yield ToldTurn(
            run.turn, run.lives, run.trophies, shops, team, opponent, _RESULT_NAMES[result]
        )
        if not ask(host, requests.COUNT_RESULT, address(run), result):
            return
        shops = []
