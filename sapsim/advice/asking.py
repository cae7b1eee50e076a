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


def another_pack(position: Position, rules: Rules) -> str:
    """Why a shop seems to be of another pack, if it does.

    An ability may stock a pet of another pack, but hardly most of a shop.
    """
    sold = {name for tier in tier_pets(rules) for name in tier}
    offered = [offer.name for offer in position.offers if not offer.is_food]
    if 2 * len(others := [name for name in offered if name not in sold]) <= len(offered):
        return ""
    return f"{rules.name} does not sell {', '.join(dict.fromkeys(others))}."


def ask(
    text: PositionText,
    against: str | Path | None,
    patch: object,
    pack: object,
    variant: str | None,
    results: Where,
    pack_b: object = None,
) -> Advice:
    """Without a turn, the question is only about the first battle.

    Each adviser is slow to import.
    """
    is_pack_assumed, pack = pack is None, DEFAULT_PACK if pack is None else pack
    if text.turn is not None:
        from sapsim.advice.whole_run import RunAdviser
        from sapsim.league.agents import find_agent

        adviser = RunAdviser(*find_agent(patch, pack, variant, results), against, pack_b)
        if is_pack_assumed and adviser.rules.patch in patch_names():
            if problem := another_pack(adviser.read(text), adviser.rules):
                packs = ", ".join(pack_names(adviser.rules.patch))
                raise SapsimError(f"{problem} Give --pack: {packs}, or the file of a weekly pack.")
        return adviser.advise(text)

    given = [n for n in ("lives", "trophies", "shop_bonus") if getattr(text, n) is not None]
    if given := given + ["extras"] * bool(text.extras) + ["opponent's pack"] * bool(pack_b):
        names = " and ".join(given).replace("_", " ")
        raise SapsimError(f"give the turn too: only advice for a whole run goes by the {names}")

    from sapsim.advice.first_turn import FirstTurnAdviser
    from sapsim.turn1.strategy.graph import Graph
    from sapsim.turn1.strategy.matching import find_positions
    from sapsim.turn1.strategy.opponents import STORED, chances_against

    try:
        tree = find_tree(patch, pack, variant, results, "guide")
    except NotMade as error:
        way = "exact advice needs results, while that for the whole run (--turn 1) does not:"
        raise NotMade(f"{way} {error.problem}", error.command) from None
    rules, graph = tree.read_rules(), Graph.read(tree.graph)
    # A slip in the position is told before the opponent is fought, which can take minutes.
    find_positions(graph, rules, text.shop, text.team, text.gold, text.free_rolls or 0)
    chances = chances_against(STORED[0] if against is None else against, graph.teams, tree, rules)
    return FirstTurnAdviser(tree, graph, chances).advise(text)
