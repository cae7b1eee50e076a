"""Try a team out against the pool."""

from sapsim.compiler.records import address, copy
from sapsim.game import battle
from sapsim.game.run.state import Run, Squad
from sapsim.league import opponents, requests
from sapsim.league.agent import ordering
from sapsim.league.agent.luck import seed_of
from sapsim.league.agent.plain_inputs import acts_between_turns
from sapsim.league.agent.search import FIELDED
from sapsim.league.agent.state import Agent, Entry
from sapsim.league.agent.worth import rate
from sapsim.league.requests import ask

MOST_LATER_WEIGHT = 6.0  # the model's own mistakes grow with it


def score(agent: Agent, squad: Squad, turn: int, battles: int, seed: int, entry: Entry) -> float:
    """Win minus loss against the pool. The same seed brings the same opponents."""
    host, total = agent.host, 0
    dice, entry.draws = host.game.board.dice, 0.0
    for _ in range(battles):
        dice.seed = seed
        other = opponents.squad_at(host.pool, opponents.draw_number(host.game, host.pool, turn))
        seed = dice.seed
        dice.seed = seed_of(seed, 0)
        result = requests.fight(host, squad, other)
        total += result
        entry.draws += 1.0 / battles if result == battle.DRAW else 0.0
    return total / max(battles, 1)


def fielded(agent: Agent, run: Run, order: int) -> Squad:
    """The run's team in an order, after its end-of-turn abilities."""
    trial = agent.trials[FIELDED]
    copy(trial, run)
    ordering.arrange(agent, trial, run.squad, order)
    ask(agent.host, requests.END_TURN, address(trial), 0)
    return trial.squad


def lasting_worth(agent: Agent, run: Run, order: int, seed: int) -> float:
    """What the team is worth on the next turn, in units of this turn's score.

    It is only for comparing orders, which matter to an ability that picks its target by place.
    """
    if not acts_between_turns(agent, run):
        return 0.0
    trial, host = agent.trials[FIELDED], agent.host
    host.game.board.dice.seed = seed
    fielded(agent, run, order)
    ask(host, requests.START_TURN, address(trial), 0)
    trial.gold += host.game.board.catalogue.roll_price  # as in `playing.note_start`
    return min((1.0 - agent.urgency) / agent.urgency, MOST_LATER_WEIGHT) * rate(agent, trial, False)
