"""The stage that finds the equilibrium. Past the solver's limits it says so, and still finishes."""

from typing import Any

import numpy as np

from sapsim import store
from sapsim.errors import TooLarge
from sapsim.game.shop.actions import Hand
from sapsim.store import Tree
from sapsim.store.summary import Solution, Totals
from sapsim.store.tables import EQUILIBRIUM, write_table
from sapsim.turn1.strategy.advisor import DECIMALS, Advisor, choice_of
from sapsim.turn1.strategy.equilibrium import Payoffs, double_oracle, free_choice
from sapsim.turn1.strategy.graph import Floats, Graph
from sapsim.turn1.strategy.habits import habits
from sapsim.turn1.strategy.planner import Planner
from sapsim.turn1.strategy.records import Guide, Opening, Policy
from sapsim.turn1.strategy.shop_stages import read_graph
from sapsim.turn1.tournament.matchups import Matchups


def _by_team(teams: list[str], win: Floats, loss: Floats) -> dict[str, tuple[float, float, float]]:
    return {
        team: (w, max(1 - w - x, 0.0), x)
        for team, w, x in zip(teams, win.tolist(), loss.tolist(), strict=True)
    }


def _openings(advisor: Advisor, graph: Graph) -> list[Opening]:
    hand: Hand | None = graph.hands[graph.opening_block]
    assert hand
    return [
        Opening(
            [offer.name for offer in shelf],
            float(graph.arrays.opening[index]),
            advisor.choices(hand, shelf),
        )
        for shelf, index in sorted(graph.shelves(graph.opening_block).items())
    ]


def _solve(tree: Tree, totals: Totals) -> tuple[Solution, list[Policy], Guide, dict[str, float]]:
    rules, matchups = tree.read_rules(), Matchups(tree, totals.chunks)
    teams, payoffs = matchups.teams, Payoffs(matchups)
    planner = Planner(read_graph(tree, teams))
    ranked = np.array(matchups.schedule.ranked)
    field_win, field_loss = payoffs.chances(ranked / ranked.sum())

    def respond(payoff: Floats) -> tuple[float, Floats, tuple[Any, Any]]:
        return planner.optimise(payoff), planner.shares(), planner.decisions()

    best = double_oracle(payoffs, respond, field_win - field_loss)
    free = free_choice(payoffs, field_win - field_loss)
    win, loss = payoffs.chances(best.shares)
    # The certificate: one more exact best response, to the shares as they are written.
    shares = best.shares.round(15)
    exploitability = max(planner.optimise(payoffs.edge(shares)), 0.0)

    def versus(mix: Floats) -> dict[str, float]:
        choice = choice_of("", float((mix * win).sum()), float((mix * loss).sum()))
        return {name: getattr(choice, name) for name in ("value", "win", "draw", "loss")}

    top = int(np.where(ranked, field_win.round(DECIMALS), -1).argmax())
    figures = {
        "exploitability": exploitability,
        "equilibrium_teams": int(np.count_nonzero(shares)),
        "equilibrium_policies": len(best.strategies),
        "shop_positions": sum(
            len(np.r_[planner.graph.states(b)]) for b in planner.graph.block_of.values()
        ),
    }
    details = {
        "draw": versus(shares)["draw"],
        "free_equilibrium": [
            {"team": teams[team], "share": round(share, DECIMALS)}
            for share, team in sorted(free.strategies, key=lambda entry: (-entry[0], entry[1]))
        ],
        "free_choice_gain": versus(free.shares)["value"],
        "habits": [
            {"habit": habit, **versus(mix)}
            for habit, mix in habits(planner, rules, win - loss, top)
        ],
    }
    policies = [
        Policy(weight, states.astype("<i8").tobytes(), choices.astype("<i8").tobytes())
        for weight, (states, choices) in best.strategies
    ]
    guide = Guide(
        _openings(Advisor(planner, rules, win, loss), planner.graph),
        _by_team(teams, win, loss),
        _by_team(teams, field_win, field_loss),
    )
    played = {teams[team]: float(shares[team]) for team in np.flatnonzero(shares)}
    return Solution(totals.results, figures, details), policies, guide, played


def solve(tree: Tree) -> Solution:
    totals = store.read_json(tree.totals, Totals)
    try:
        solution, policies, guide, played = _solve(tree, totals)
    except TooLarge as error:
        solution = Solution(totals.results, {}, {}, unsolved=str(error))
        policies, guide, played = [], Guide([], {}, {}), {}
    store.write_records(tree.policies, "policies", policies)
    store.write_records(tree.guide, "guide", [guide])
    write_table(tree.equilibrium, EQUILIBRIUM, played.items())
    store.write_json(tree.solution, solution)
    return solution
