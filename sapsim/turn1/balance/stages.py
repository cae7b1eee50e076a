"""The stage that takes one rule set from its rules to its balance figures, in one process.

It finds the same equilibrium as the full workflow, by the same steps. It leaves out what the
figures do not need: the search by depth, the leaderboard, recipes, the guide and the report.
"""

from tempfile import TemporaryDirectory

import numpy as np

from sapsim import progress, store
from sapsim.errors import TooLarge
from sapsim.game.refusals import refuse_battles
from sapsim.rules.model import Rules
from sapsim.store import Tree
from sapsim.turn1.balance.imbalance import (
    imbalance,
    opening_values,
    other_imbalances,
    worth_weights,
)
from sapsim.turn1.balance.plain_shop import PlainShop
from sapsim.turn1.balance.records import Balance, Imbalance, Item
from sapsim.turn1.shop.fielding import is_ranked
from sapsim.turn1.shop.search import MAX_TEAMS, too_many_teams
from sapsim.turn1.strategy.advisor import DECIMALS
from sapsim.turn1.strategy.equilibrium import Equilibrium, Payoffs, double_oracle
from sapsim.turn1.strategy.graph import Floats, Graph
from sapsim.turn1.strategy.mapping import map_rules
from sapsim.turn1.strategy.planner import Planner
from sapsim.turn1.strategy.records import Policy
from sapsim.turn1.strategy.reuse import reused_graph
from sapsim.turn1.strategy.worth import item_shares
from sapsim.turn1.tournament.chunks import fight_chunk
from sapsim.turn1.tournament.entrants import Teams
from sapsim.turn1.tournament.entries import make_schedule
from sapsim.turn1.tournament.matchups import Matchups


class _Remembered(Payoffs):
    """The search for other equilibria asks again for the edges of all the policies tried."""

    def __init__(self, matchups: Matchups) -> None:
        super().__init__(matchups)
        self._known: dict[bytes, Floats] = {}

    def edge(self, shares: Floats) -> Floats:
        if (key := shares.tobytes()) not in self._known:
            self._known[key] = super().edge(shares)
        return self._known[key]


def _tournament(graph: Graph, rules: Rules) -> Matchups:
    teams = graph.teams
    if len(teams) > MAX_TEAMS:
        raise too_many_teams(rules)
    refuse_battles(teams, teams, rules, rules)
    listed = Teams(teams, [is_ranked(team, rules) for team in teams], len(graph.arrays.opening))
    with TemporaryDirectory() as folder:
        scratch = Tree(folder)
        store.write_json(scratch.rules, rules)
        store.write_records(scratch.teams, "teams", [listed])
        make_schedule(scratch)
        fight_chunk(scratch, 0, 1)
        return Matchups(scratch, 1)


def _shares(planner: Planner, best: Equilibrium[Floats], rules: Rules) -> dict[str, float]:
    played = [
        (planner.graph.teams[n], best.shares[n]) for n in np.flatnonzero(best.shares).tolist()
    ]
    policies = []
    for weight, payoff in best.strategies:
        planner.optimise(payoff)
        planner.shares()
        states, choices = (part.astype("<i8").tobytes() for part in planner.decisions())
        policies.append(Policy(weight, states, choices))
    return item_shares(played, planner.graph, policies, rules)


def _blank_items(rules: Rules) -> list[Item]:
    pets = [Item(name, is_food=False) for name in sorted(rules.shop_pets)]
    return pets + [Item(name, is_food=True) for name in sorted(rules.shop_foods)]


def _rounded(figure: float) -> float:
    return round(float(figure), DECIMALS) + 0.0


def _solved(graph: Graph, rules: Rules) -> Balance:
    matchups = _tournament(graph, rules)
    planner, payoffs = Planner(graph), _Remembered(matchups)

    def respond(payoff: Floats) -> tuple[float, Floats, Floats]:
        # A policy is far larger than the payoff from which it can be made again.
        return planner.optimise(payoff), planner.shares(), payoff

    ranked = np.array(matchups.schedule.ranked)
    win, loss = payoffs.chances(ranked / ranked.sum())
    best = double_oracle(payoffs, respond, win - loss)

    items, shares = _blank_items(rules), _shares(planner, best, rules)
    weights = worth_weights(graph, [item.name for item in items])
    values = opening_values(planner, payoffs, best.shares)
    for item in items:
        item.share = _rounded(shares[item.name])
        item.worth = _rounded((weights[item.name] * values).sum()) if item.name in weights else None
    balance = Balance(rules, items, exploitability=best.exploitability)
    if len(rules.shop_pets) > 1:
        pet_weights = np.array([weights[name] for name in rules.shop_pets])
        found = imbalance(pet_weights, values)
        every = [found, *other_imbalances(planner, payoffs, respond, best, pet_weights, values)]
        balance.imbalance = Imbalance(*map(_rounded, (found, min(every), max(every))))
    return balance


def balance_of(rules: Rules, plain: PlainShop) -> Balance:
    """`plain` is of the same patch and pack. Past the solver's limits, the figures are left out."""
    try:
        reused = reused_graph(plain.graph, plain.rules, rules)
        progress.say("reusing the plain shop" if reused else "mapping the shop afresh")
        return _solved(Graph(reused or map_rules(rules)), rules)
    except TooLarge as error:
        return Balance(rules, _blank_items(rules), unsolved=str(error))
