"""Put a question to the adviser that it calls for, from the results on disk."""

from pathlib import Path

from sapsim.advice.adviser import Advice
from sapsim.errors import SapsimError
from sapsim.formats.positions import PositionText
from sapsim.store.locate import Where, find_tree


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
    if text.turn is not None:
        from sapsim.advice.whole_run import RunAdviser
        from sapsim.league.agents import find_agent

        return RunAdviser(*find_agent(patch, pack, variant, results), against).advise(text)

    given = [n for n in ("lives", "trophies", "shop_bonus") if getattr(text, n) is not None]
    if given := given + ["extras"] * bool(text.extras):
        names = " and ".join(given).replace("_", " ")
        raise SapsimError(f"give the turn too: only advice for a whole run goes by the {names}")

    from sapsim.advice.first_turn import FirstTurnAdviser
    from sapsim.turn1.strategy.graph import Graph
    from sapsim.turn1.strategy.matching import find_positions
    from sapsim.turn1.strategy.opponents import chances_against

    tree = find_tree(patch, pack, variant, results, "guide")
    rules, graph = tree.read_rules(), Graph.read(tree.graph)
    # A slip in the position is told before the opponent is fought, which can take minutes.
    find_positions(graph, rules, text.shop, text.team, text.gold, text.free_rolls or 0)
    chances = chances_against(against, graph.teams, tree, rules)
    return FirstTurnAdviser(tree, graph, chances).advise(text)
