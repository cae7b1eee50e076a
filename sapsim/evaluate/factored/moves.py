"""What a message does to one side, and what that side then does alone. It is worked out once.

The side is played by the game itself, against an empty side or a stand-in for one enemy pet. After
the message it goes on for as long as no step involves the enemy. The *time* of a step is the
highest due so far, under a count of the stages passed. Steps on two sides that do not involve each
other come in the order of their times, so both sides can be taken up to any one time on their own.
"""

from sapsim.compiler.records import WORD, address, clear, copy, record_at, size_of, words_at
from sapsim.evaluate import positions
from sapsim.evaluate.factored import deferred_rolls, stances
from sapsim.evaluate.factored import memory as mem
from sapsim.evaluate.factored.memory import Edge, Memory, Move, Node
from sapsim.game import abilities, attacks, battle, codes, line, luck, scheduler, state, triggers
from sapsim.game.state import Board, Side

STAGE_SHIFT = 26  # in a time, above the due
NO_LIMIT = 1 << 30

assert scheduler.SETTLED < 1 << STAGE_SHIFT


def stand_alone(board: Board, words: int) -> Side:
    """Put a saved side on the board, with nobody against it."""
    side = board.sides[record_at(Side, words).seat]
    positions.load_side(side, words)
    line.empty_side(board.sides[1 - side.seat], 1 - side.seat, side.stage)
    return side


def receive(memory: Memory, side: Side, signal: int) -> None:
    board, enemy = memory.board, memory.board.sides[1 - side.seat]
    ability, level, attack, mana = stances.read_signal(signal)
    sender = line.add_pet(board, enemy, 0, 0, attack, 1)
    sender.mana, sender.xp = mana, 0 if level == 1 else line.LEVEL_2 if level == 2 else line.LEVEL_3
    triggers.enqueue(board, ability, sender, sender)
    memory.move.acted = abilities.run_steps(board, enemy, abilities.take(board, enemy, 0))


def send(board: Board, side: Side, index: int, acted: bool) -> None:
    """All that an outgoing ability does to its own side."""
    trigger = abilities.take(board, side, index)
    owner = side.pets[trigger.owner]
    step = board.table.steps[
        board.table.abilities[trigger.ability].first_step[line.level(owner) - 1]
    ]
    if acted and step.effect == codes.DO_JUMP:
        attacks.enter_jump(board, owner, step.amount, triggers.JUMPER_PREPARES)
    if acted:
        abilities.pay(board, side, trigger)


def trade_blows(board: Board, side: Side, blow: int) -> None:
    enemy = board.sides[1 - side.seat]
    if blow != stances.NO_BLOW:
        enemy.fighter = line.add_pet(board, enemy, 0, 0, blow, 127).slot
    if side.jumper == state.NOBODY:
        battle.next_stage(board, side)
    attacks.trade_blows(board)


def step_alone(board: Board, side: Side, due: int) -> None:
    if due != scheduler.SETTLED:
        idle = scheduler.SETTLED
        scheduler.take_step(board, idle if side.seat else due, due if side.seat else idle)
        return
    battle.next_stage(board, side)
    board.sides[1 - side.seat].stage = side.stage
    battle.open_stage(board)


def bursts(board: Board, side: Side) -> int:
    """The turn after the last burst of mana that waits on a side, or 0 if none does."""
    turn = 0
    for index in range(side.waiting):
        if side.triggers[index].ability == board.table.mana_burst:
            turn = max(turn, side.triggers[index].turn + 1)
    return turn


def take_message(memory: Memory, side: Side, due: int, message: int, index: int) -> None:
    """`index` is that of the trigger to fire, if the message is to fire one."""
    board, kind, detail = memory.board, message & stances.KIND_MASK, message >> stances.DETAIL_SHIFT
    if kind == stances.BLOW:
        trade_blows(board, side, detail + stances.NO_BLOW)
    elif kind == stances.RECEIVE:
        receive(memory, side, detail)
    elif kind == stances.STEP:
        step_alone(board, side, due)
    elif kind == stances.FIRE_LOCAL:
        abilities.fire(board, side, index)
    elif kind != stances.WAIT:
        send(board, side, index, kind == stances.SEND)
    line.empty_side(board.sides[1 - side.seat], 1 - side.seat, side.stage)
    deferred_rolls.resolve_needed(board, memory.traits, side)
    memory.move.bursting = memory.move.bursting or bursts(board, side) > 0


def add_edge(memory: Memory, node: Node, weight: float, runs: float) -> None:
    """The edges of the move that is being worked out lie at the top of the stack."""
    entry = mem.entry_of(node)
    if entry.mark != memory.move_mark:
        entry.mark, entry.listed = memory.move_mark, mem.reserve(memory, size_of(Edge))
        clear(record_at(Edge, entry.listed))
        memory.move.edge_count += 1
    edge = record_at(Edge, entry.listed)
    edge.to, edge.weight, edge.runs = node, edge.weight + weight, edge.runs + runs


def go_on(memory: Memory, side: Side, time: int, weight: float, runs: float) -> None:
    """Play the side alone until it has rolled the dice, or has to stop."""
    board, move = memory.board, memory.move
    memory.work -= 1
    if memory.work < 0:
        board.fault = positions.OUT_OF_WORK
    for _ in range(scheduler.MAX_STEPS):
        if board.fault:
            return
        if board.dice.read:
            words = positions.next_words(memory.frontier)
            words_at(words)[0] = time
            end = positions.save_side(side, words + WORD)
            if not positions.add(memory.frontier, end, weight / luck.split(board), runs):
                board.fault = positions.OUT_OF_MEMORY
            return
        due = scheduler.due(board, side)
        time = max(time, time >> STAGE_SHIFT << STAGE_SHIFT | due)
        if time < move.horizon and stances.involves_enemy(memory, side, due):
            move.horizon = time
        if time >= move.horizon:
            move.limit = min(move.limit, time)
            if stances.at_blows(side, due):  # once here, and not again for each blow
                deferred_rolls.resolve(board, memory.traits, attacks.attacker(board, side))
            add_edge(memory, stances.node_of(memory, side), weight / luck.split(board), runs)
            return
        waited = bursts(board, side)
        step_alone(board, side, due)
        deferred_rolls.resolve_needed(board, memory.traits, side)
        move.latest = max(move.latest, time)
        if bursts(board, side) > waited:  # its turn depends on the enemy's bursts
            move.horizon = time
        if due == scheduler.SETTLED:
            time = (time >> STAGE_SHIFT) + 1 << STAGE_SHIFT
    board.fault = state.ENDLESS


def explore(memory: Memory, node: Node, message: int) -> None:
    """Follow every course from a message on, and leave the edges on the stack."""
    board, frontier, words = memory.board, memory.frontier, mem.words_of(mem.entry_of(node))
    kind, due = message & stances.KIND_MASK, node.stance.due
    fires = stances.FIRE_LOCAL <= kind <= stances.SEND_IN_VAIN
    memory.move.edge_count, memory.move.latest, memory.move_mark = 0, -1, mem.new_mark(memory)
    memory.move.limit = NO_LIMIT
    positions.restart(frontier)
    for number in range(node.stance.ties if fires else 1):
        luck.blank_tape(board.dice)
        more = True
        while more and not board.fault:
            side = stand_alone(board, words)
            index = board.tied[number] if fires and scheduler.list_ties(board, side, due, 0) else 0
            if fires and stances.signal_of(memory, side, index) != message >> stances.DETAIL_SHIFT:
                break
            take_message(memory, side, due, message, index)
            go_on(memory, side, 0, 1.0, 1.0)
            more = luck.turn_tape(board.dice)
    while not (positions.is_empty(frontier) or board.fault):
        position, more = positions.take(frontier), True
        words = positions.words_of(position)
        luck.blank_tape(board.dice)
        while more and not board.fault:
            side = stand_alone(board, words + WORD)
            go_on(memory, side, words_at(words)[0], position.weight, position.runs)
            more = luck.turn_tape(board.dice)


def work_out(memory: Memory, node: Node, message: int, limit: int) -> Move:
    move, edges = memory.move, memory.top
    clear(move)
    move.message, move.horizon = message, limit
    explore(memory, node, message)
    if move.latest >= move.horizon:  # one course has gone past the time at which another stopped
        memory.top = edges
        explore(memory, node, message)
    memory.top = edges
    stored = record_at(Move, mem.allocate(memory, size_of(Move) + move.edge_count * size_of(Edge)))
    if memory.board.fault:
        move.edge_count = 0
    copy(stored, move)
    positions.copy_words(address(mem.edge_of(stored, 0)), edges, move.edge_count * size_of(Edge))
    return stored


def chain_number(message: int) -> int:
    return (message >> stances.DETAIL_SHIFT) + message & mem.CHAINS - 1


def chain_of(node: Node, message: int) -> Move:
    return record_at(Move, node.moves[chain_number(message)])


def find(memory: Memory, node: Node, message: int) -> Move:
    """A side's move, as far as its horizon. After a fault it has no edges."""
    move = chain_of(node, message)
    while move and move.message != message:
        move = move.next
    if not move:
        move = work_out(memory, node, message, NO_LIMIT)
        if not memory.board.fault:
            move.next, node.moves[chain_number(message)] = chain_of(node, message), address(move)
    return move


def up_to(memory: Memory, node: Node, whole: Move, limit: int) -> Move:
    """The same move, stopped at a time that is no later than its horizon."""
    if whole.latest < limit:
        return whole
    move = whole.stopped
    while move and not move.latest < limit <= move.limit:
        move = move.next
    if not move:
        move = work_out(memory, node, whole.message, limit)
        if not memory.board.fault:
            move.next, whole.stopped = whole.stopped, move
    return move
