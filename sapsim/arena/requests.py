"""All that can be asked of the compiled game. The agent's kernel asks in this way too.

So the game is compiled once for both, and a change to the agent does not compile it again.
"""

from sapsim.arena import seats
from sapsim.arena.opponents import Pool
from sapsim.arena.seats import Numbering, Seat
from sapsim.compiler.records import Long, Record, address, call, record, record_at, size_of
from sapsim.game.run import actions, course
from sapsim.game.run.state import Game, Run, Squad

BEGIN, TAKE, END_TURN, FIGHT, FIGHT_FOR, START_TURN, COUNT_RESULT, STEP_SEATS = range(8)


@record
class Host(Record):
    """A game with its opponents, and the request that it is to carry out."""

    kernel: Long  # the address of `carry_out`, compiled or not
    request: Long
    subject: Long  # the address of a run, a squad or the first seat
    detail: Long  # an action, a result, the address of a squad, or the number of seats
    answer: Long
    asked: Long  # the requests so far, which measure work alike on any machine
    pool: Pool
    numbering: Numbering
    game: Game


def carry_out(place: int) -> None:
    host = record_at(Host, place)
    game, request, run = host.game, host.request, record_at(Run, host.subject)
    if request == TAKE:
        actions.take(game, run, host.detail)
    elif request == FIGHT:
        first, second = record_at(Squad, host.subject), record_at(Squad, host.detail)
        host.answer = course.fight(game, first, second)
    elif request == FIGHT_FOR:
        host.answer = course.fight_for(game, run, record_at(Squad, host.detail))
    elif request == END_TURN:
        course.end_turn(game, run)
    elif request == COUNT_RESULT:
        host.answer = course.count_result(game, run, host.detail)
    elif request == START_TURN:
        course.start_turn(game, run)
    elif request == BEGIN:
        course.begin(game, run)
    else:
        for number in range(host.detail):
            seat = record_at(Seat, host.subject + number * size_of(Seat))
            seats.step(game, host.pool, host.numbering, seat)


def ask(host: Host, request: int, subject: int, detail: int) -> int:
    host.request, host.subject, host.detail = request, subject, detail
    host.asked += 1
    call(host.kernel, address(host))
    return host.answer


def take(host: Host, run: Run, action: int) -> None:
    ask(host, TAKE, address(run), action)


def fight(host: Host, first: Squad, second: Squad) -> int:
    return ask(host, FIGHT, address(first), address(second))
