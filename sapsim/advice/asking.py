"""Put a question to the adviser that it calls for, from the results on disk."""

from pathlib import Path

from sapsim.advice.adviser import Advice
from sapsim.errors import NotMade, SapsimError
from sapsim.formats.positions import PositionText
from sapsim.game.position import Position
from sapsim.rules.model import Rules
from sapsim.rules.patches import DEFAULT_PACK, pack_names, patch_names
from sapsim.rules.whole_runs import tier_pets
from sapsim.store.locate import Where, find_tree


def _refuse_another_pack(position: Position, rules: Rules) -> None:
    """An ability may stock a pet of another pack, but hardly most of a shop."""
    sold = {name for tier in tier_pets(rules) for name in tier}
    offered = [offer.name for offer in position.offers if not offer.is_food]
    if 2 * len(others := [name for name in offered if name not in sold]) > len(offered):
        raise SapsimError(
            f"the default pack, {rules.pack}, does not sell {', '.join(dict.fromkeys(others))}. "
            f"Give --pack: {', '.join(pack_names(rules.patch))}, or the file of a weekly pack."
        )


def ask(
    text: PositionText,
    against: str | Path,
    patch: object,
    pack: object,
    variant: str | None,
    results: Where,
) -> Advice:
    """Without a turn, the question is only about the first battle.

    Each adviser is slow to import.
    """
    is_pack_assumed, pack = pack is None, DEFAULT_PACK if pack is None else pack
    if text.turn is not None:
        from sapsim.advice.whole_run import RunAdviser
        from sapsim.league.agents import find_agent

        adviser = RunAdviser(*find_agent(patch, pack, variant, results), against)
        if is_pack_assumed and adviser.rules.patch in patch_names():
            _refuse_another_pack(adviser.read(text), adviser.rules)
        return adviser.advise(text)

    given = [n for n in ("lives", "trophies", "shop_bonus") if getattr(text, n) is not None]
    if given := given + ["extras"] * bool(text.extras):
        names = " and ".join(given).replace("_", " ")
        raise SapsimError(f"give the turn too: only advice for a whole run goes by the {names}")

    from sapsim.advice.first_turn import FirstTurnAdviser
    from sapsim.turn1.strategy.graph import Graph
    from sapsim.turn1.strategy.matching import find_positions
    from sapsim.turn1.strategy.opponents import chances_against

    try:
        tree = find_tree(patch, pack, variant, results, "guide")
    except NotMade as error:
        way = "exact advice needs results, while that for the whole run (--turn 1) does not:"
        raise NotMade(f"{way} {error.problem}", error.command) from None
    rules, graph = tree.read_rules(), Graph.read(tree.graph)
    # A slip in the position is told before the opponent is fought, which can take minutes.
    find_positions(graph, rules, text.shop, text.team, text.gold, text.free_rolls or 0)
    chances = chances_against(against, graph.teams, tree, rules)
    return FirstTurnAdviser(tree, graph, chances).advise(text)
