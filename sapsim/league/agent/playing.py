"""Play a turn or a whole run, and log what the league learns from."""

from sapsim.compiler.records import address, clear, copy, record_at, size_of
from sapsim.game import battle
from sapsim.game.run import actions
from sapsim.game.run.state import END, FREEZE, MAX_ACTIONS, ROLL, SELL, Run
from sapsim.game.shop import offers
from sapsim.game.state import MAX_OFFERS
from sapsim.league import opponents, requests
from sapsim.league.agent import ordering, search, state
from sapsim.league.agent.fighting import fielded, lasting_worth, score
from sapsim.league.agent.luck import jitter, seed_of
from sapsim.league.agent.search import FIELDED, LEAVE, WISH
from sapsim.league.agent.state import TRIALS, Agent, Entry
from sapsim.league.agent.worth import rate
from sapsim.league.requests import ask
from sapsim.rules.model import MAX_PETS

FREEZE_MARGIN = 0.005  # that an offer must gain to be worth its slot in the next shop
SLOT_WORTH = 0.01  # of a slot in a whole turn's shops
FREEZE_STEPS = 3  # moves that are planned for the next turn
ORDER_NOISE = 0.04  # of the second order that is tried; the third has more
MOST_ENTRIES = 2 * MAX_ACTIONS  # of one turn


def note(agent: Agent, run: Run, what: int) -> Entry:
    wanted = agent.log != 0 and (what != state.ACTION or agent.style.logs_actions)
    entry = record_at(Entry, agent.log) if wanted else agent.overflow
    if wanted:
        agent.log += size_of(Entry)
        clear(entry)
        copy(entry.run, run)
        entry.number, entry.what, entry.on_detour = agent.number, what, agent.on_detour
    return entry


def act(agent: Agent, run: Run, action: int) -> None:
    note(agent, run, state.ACTION).action = action
    requests.take(agent.host, run, action)


def next_turn(agent: Agent, run: Run) -> Run:
    """The same team and offers, with the next turn's number and gold."""
    wish = agent.trials[WISH]
    copy(wish, run)
    wish.turn += 1
    wish.gold = agent.host.game.board.catalogue.gold + agent.host.game.board.catalogue.roll_price
    return wish


def is_better_saved(agent: Agent, run: Run, action: int, gain: float) -> bool:
    """Whether a purchase brings a level-up, whose reward is worth waiting a turn for."""
    if action >= SELL or agent.saved or offers.tier_on(run.turn + 1) == offers.tier_on(run.turn):
        return False
    if run.offers[actions.source_of(action)].is_food or not can_keep(agent, run):
        return False
    wish, trial = next_turn(agent, run), agent.trials[FIELDED]
    later_gain = search.try_move(agent, wish, action, trial) - rate(agent, wish, False)
    if not search.has_new_reward(wish, trial, action):
        return False
    return (1.0 - agent.urgency) * (later_gain - SLOT_WORTH) > gain


def can_keep(agent: Agent, run: Run) -> bool:
    return agent.host.game.board.catalogue.freezing and run.turn < agent.style.last_turn


def wishes(agent: Agent, run: Run) -> int:
    """A bit for each offer that would be bought if it were there on the next turn."""
    wish, wanted, saved = next_turn(agent, run), 0, agent.saved
    agent.saved = 0
    for _ in range(FREEZE_STEPS):
        action = agent.moves[
            search.best_of(agent, search.weigh_moves(agent, wish, 0, FREEZE_MARGIN))
        ]
        if action == LEAVE:
            break
        for index in range(run.offer_count if action < SELL else 0):
            offer, bought = run.offers[index], wish.offers[actions.source_of(action)]
            if offer.kind == bought.kind and offer.is_food == bought.is_food:
                if not wanted >> index & 1:
                    wanted |= 1 << index
                    break
        copy(agent.trials[FIELDED], wish)
        requests.take(agent.host, wish, action)
        if search.has_new_reward(agent.trials[FIELDED], wish, action):
            break
    agent.saved = saved
    return wanted


def freeze(agent: Agent, run: Run) -> None:
    """Offers are kept only once the gold is too little for them."""
    catalogue = agent.host.game.board.catalogue
    poor = run.gold - (0 if run.free_rolls else catalogue.roll_price) < catalogue.price
    wanted = wishes(agent, run) if poor and can_keep(agent, run) else 0
    for index in range(run.offer_count):
        wanted |= (run.offers[index].kind == agent.saved and not run.offers[index].is_food) << index
        if run.offers[index].frozen != (wanted >> index & 1 == 1):
            act(agent, run, FREEZE + index)


def set_urgency(agent: Agent, run: Run) -> None:
    agent.urgency = agent.model.urgency[state.standing(run.turn, run.lives, run.trophies)]


def shop(agent: Agent, run: Run, freezes_at_end: bool) -> None:
    """Play until the turn is ready to end. Spare gold is always rolled away."""
    set_urgency(agent, run)
    agent.saved = 0
    while run.actions < MAX_ACTIONS - MAX_OFFERS - 2 * MAX_PETS:
        count = search.weigh_moves(agent, run, agent.style.width, 0.0)
        best = search.best_of(agent, count)
        action, gain = agent.moves[best], agent.worths[best] - agent.worths[0]
        if freezes_at_end and action != LEAVE and is_better_saved(agent, run, action, gain):
            agent.saved = run.offers[actions.source_of(action)].kind
            continue
        if action != LEAVE:
            copy(agent.trials[FIELDED], run)
            act(agent, run, action)
            if search.has_new_reward(agent.trials[FIELDED], run, action):
                note(agent, run, state.REWARD_DUE)
            continue
        rolls = actions.can_roll(agent.host.game, run)
        if freezes_at_end:
            freeze(agent, run)
        if not rolls:
            return
        note(agent, run, state.POSITION)
        for index in range(0 if freezes_at_end else run.offer_count):
            run.offers[index].frozen = False
        act(agent, run, ROLL)


def try_orders(agent: Agent, run: Run, entry: Entry) -> None:
    """Fight the run's own order and some others, all against the same opponents."""
    dice, count = agent.host.game.board.dice, ordering.rate_parts(agent, run.squad)
    seed, usual = seed_of(dice.seed, 0), 0.0
    for trial in range(TRIALS if count > 1 else 0):
        order = ordering.best_order(agent, count, trial * trial * ORDER_NOISE, 0) if trial else 0
        squad, own_seed = fielded(agent, run, order), dice.seed
        entry.trial_orders[trial] = order
        entry.trial_scores[trial] = score(agent, squad, run.turn, agent.style.battles, seed, entry)
        lasting = lasting_worth(agent, run, order, seed)
        usual = usual if trial else lasting
        entry.trial_scores[trial] += lasting - usual
        dice.seed = own_seed


def end_turn(agent: Agent, run: Run, tries_orders: bool) -> Entry:
    """Order the team, end the turn and fight, but do not count the result yet."""
    host, old, battles = agent.host, agent.trials[WISH], agent.style.battles
    copy(old, run)
    count = ordering.rate_parts(agent, run.squad)
    ordering.arrange(agent, run, old.squad, ordering.best_order(agent, count, 0.0, -1))
    note(agent, run, state.ACTION).action = END
    entry = note(agent, run, state.TURN_END)
    if tries_orders:
        try_orders(agent, run, entry)
    ask(host, requests.END_TURN, address(run), 0)
    copy(entry.fielded, run.squad)
    entry.result = battle.DRAW
    if battles:
        entry.opponent = opponents.draw_number(host.game, host.pool, run.turn)
        opponent = opponents.squad_at(host.pool, entry.opponent)
        entry.result = ask(host, requests.FIGHT_FOR, address(run), address(opponent))
        seed = host.game.board.dice.seed
        entry.score = score(agent, entry.fielded, run.turn, battles, seed, entry)
        if tries_orders and count > 1:
            entry.score = (entry.score + entry.trial_scores[0]) / 2
    return entry


def note_start(agent: Agent, run: Run) -> Entry:
    """A turn's first shop is like one that has been rolled, for gold that is then spent."""
    entry = note(agent, run, state.POSITION)
    entry.run.gold = run.gold + agent.host.game.board.catalogue.roll_price
    return entry


def finish_run(agent: Agent, run: Run) -> None:
    """Play from within a turn to the run's end."""
    going = True
    while going:
        shop(agent, run, True)
        spacing = agent.style.order_spacing
        result = end_turn(agent, run, spacing > 0 and agent.number % spacing == 0).result
        last = run.turn >= agent.style.last_turn
        going = ask(agent.host, requests.COUNT_RESULT, address(run), result) != 0
        if not going:  # the position that would have come is still one to learn from
            copy(agent.trials[WISH], run)
            ask(agent.host, requests.START_TURN, address(agent.trials[WISH]), 0)
        entry = note_start(agent, run if going else agent.trials[WISH])
        going = going and not last
        entry.is_last = not going


def play_run(agent: Agent) -> None:
    for number in range(agent.model.species_count):
        agent.liking[number] = agent.style.curiosity * jitter(agent)
    ask(agent.host, requests.BEGIN, address(agent.run), 0)
    note_start(agent, agent.run)
    finish_run(agent, agent.run)
