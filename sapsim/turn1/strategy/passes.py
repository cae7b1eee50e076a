"""The passes over the shop's graph, as plain functions that `kernel` compiles.

A plan holds one choice for each state: a move and one of its options, or an ending.
"""

from typing import Any

# Values this close count as equal, and the earlier choice stands: ending before acting, and
# discarding before keeping. Rounding then cannot make a plan take a pointless action.
TIE = 1e-14

OPTION_BITS = 24
OPTION_MASK = (1 << OPTION_BITS) - 1


def ending_value(g: Any, ending: int, payoff: Any) -> float:
    total = 0.0
    for entry in range(g.fielded_first[ending], g.fielded_first[ending + 1]):
        total += g.fielded_chance[entry] * payoff[g.fielded[entry]]
    return total


def add_term(g: Any, term: int, count: int, value: Any, totals: Any) -> None:
    """Add one term's share to the value of each of its move's options."""
    there = value[g.state_first[g.target[term]] :]
    first = g.entry_first[g.spans[term] :]
    states, weights = g.entry_state[g.entries[term] :], g.entry_weight[g.weights[term] :]
    chance = g.term_chance[term]
    if first[count] == count:  # no option branches
        for option in range(count):
            totals[option] += chance * there[states[option]]
    else:
        for option in range(count):
            total = 0.0
            for entry in range(first[option], first[option + 1]):
                total += weights[entry] * there[states[entry]]
            totals[option] += chance * total


def optimise(
    g: Any, payoff: Any, value: Any, plan: Any, live: Any, totals: Any, sparse: bool
) -> None:
    """The backward pass: each state's best choice, and its expected payoff.

    If `sparse`, no payoff is negative, and blocks that can only come to 0 are skipped: `live` is
    false for them, and their entries in `value` and `plan` are left as they were.
    """
    for block in range(len(g.state_first) - 1):
        best, choice = -1e300, -1
        for ending in range(g.ending_first[block], g.ending_first[block + 1]):
            worth = ending_value(g, ending, payoff)
            if worth > best + TIE:
                best, choice = worth, -1 - ending
        live[block] = False
        moves = range(g.move_first[block], g.move_first[block + 1])
        wanted = best > 0 or not sparse
        for term in range(g.term_first[g.move_first[block]], g.term_first[g.move_first[block + 1]]):
            wanted = wanted or live[g.target[term]]
        if not wanted:
            continue
        live[block] = True
        here = value[g.state_first[block] : g.state_first[block + 1]]
        chosen = plan[g.state_first[block] : g.state_first[block + 1]]
        for state in range(len(here)):
            here[state], chosen[state] = best, choice

        for move in moves:
            count, first_term = g.option_count[move], g.term_first[move]
            states = g.option_state[g.options[move] :]
            if g.target[first_term] == block:  # a discard, which builds on its own results
                fewer = g.entry_state[g.entries[first_term] :]
                for option in range(count):
                    if here[fewer[option]] >= here[states[option]] - TIE:
                        here[states[option]] = here[fewer[option]]
                        chosen[states[option]] = move << OPTION_BITS | option
                continue
            any_live = False
            for term in range(first_term, g.term_first[move + 1]):
                if live[g.target[term]]:
                    for option in range(0 if any_live else count):
                        totals[option] = 0.0
                    any_live = True
                    add_term(g, term, count, value, totals)
            for option in range(count if any_live else 0):
                if totals[option] > here[states[option]] + TIE:
                    here[states[option]] = totals[option]
                    chosen[states[option]] = move << OPTION_BITS | option


def last_discard(g: Any, plan: Any, block: int, state: int) -> int:
    """The state that a roll's discards lead to; any other state is its own."""
    while plan[state] >= 0:
        term = g.term_first[plan[state] >> OPTION_BITS]
        if g.target[term] != block:
            break
        option = plan[state] & OPTION_MASK
        state = g.state_first[block] + g.entry_state[g.entries[term] + option]
    return state


def evaluate(g: Any, payoff: Any, value: Any, plan: Any) -> None:
    """Each state's expected payoff under a given plan."""
    for block in range(len(g.state_first) - 1):
        for discarding in (False, True):
            for state in range(g.state_first[block], g.state_first[block + 1]):
                choice, kept = plan[state], last_discard(g, plan, block, state)
                if discarding or kept != state:
                    value[state] = value[kept]
                elif choice < 0:
                    value[state] = ending_value(g, -1 - choice, payoff)
                else:
                    move, option = choice >> OPTION_BITS, choice & OPTION_MASK
                    total = 0.0
                    for term in range(g.term_first[move], g.term_first[move + 1]):
                        span, there = g.spans[term] + option, g.state_first[g.target[term]]
                        for entry in range(g.entry_first[span], g.entry_first[span + 1]):
                            chance = g.term_chance[term] * g.entry_weight[g.weights[term] + entry]
                            total += chance * value[there + g.entry_state[g.entries[term] + entry]]
                    value[state] = total
            if g.ending_first[block] < g.ending_first[block + 1]:
                break  # only the block of a roll has discards


def flow(g: Any, plan: Any, mass: Any, live: Any, shares: Any) -> None:
    """The forward pass: from the opening, the chance of each state and each team under a plan."""
    last = len(g.state_first) - 2
    for block in range(last):
        live[block] = False
    live[last] = True
    for state in range(len(g.opening)):
        mass[g.state_first[last] + state] = g.opening[state]
    for block in range(last, -1, -1):
        for state in range(g.state_first[block], g.state_first[block + 1] if live[block] else 0):
            if mass[state] == 0:
                continue
            choice = plan[last_discard(g, plan, block, state)]
            if choice < 0:
                for entry in range(g.fielded_first[-1 - choice], g.fielded_first[-choice]):
                    shares[g.fielded[entry]] += mass[state] * g.fielded_chance[entry]
                continue
            move, option = choice >> OPTION_BITS, choice & OPTION_MASK
            for term in range(g.term_first[move], g.term_first[move + 1]):
                target, span = g.target[term], g.spans[term] + option
                if not live[target]:
                    live[target] = True
                    for unseen in range(g.state_first[target], g.state_first[target + 1]):
                        mass[unseen] = 0.0
                for entry in range(g.entry_first[span], g.entry_first[span + 1]):
                    chance = g.term_chance[term] * g.entry_weight[g.weights[term] + entry]
                    there = g.state_first[target] + g.entry_state[g.entries[term] + entry]
                    mass[there] += mass[state] * chance
