"""Work out a formula. Its code, in `Table.code`, is a list of operations on a stack of numbers."""

from sapsim.game import codes, line, state
from sapsim.game.hooks import roll
from sapsim.game.shop import offers
from sapsim.game.state import MAX_OFFERS, NOBODY, Board, Pet
from sapsim.game.table import NO_KIND
from sapsim.rules.formulas import MAX_SIDES, MAX_VALUE
from sapsim.rules.model import MAX_LEARNED, MAX_PETS


def count_of(board: Board, measure: int, pet: Pet) -> int:
    detail = line.detail(board, pet)
    if measure == codes.OF_HURTS:
        return detail.hurts
    if measure == codes.OF_ATTACKS:
        return detail.attacks
    if measure == codes.OF_JUMPS:
        return detail.jumps
    if measure == codes.OF_BATTLES:
        return detail.battles
    if measure == codes.OF_EATEN:
        return detail.eaten
    if measure == codes.OF_AILMENTS:
        return detail.ailments
    if measure == codes.OF_HITS:
        return detail.hits
    if measure == codes.OF_TALLY:
        return detail.tally
    if measure == codes.OF_VALUE:
        return detail.value
    if measure == codes.OF_FAINTED:
        return detail.fainted
    if measure == codes.OF_STRENGTH:
        return 1 + detail.strength
    if codes.OF_PRICE <= measure <= codes.OF_FROZEN:
        index = offers.index_of(board, pet)
        if index == NOBODY:
            return 0
        offer = board.shop.offers[index]
        if measure == codes.OF_BOOSTED or measure == codes.OF_KEPT:
            return int(offer.boosted if measure == codes.OF_BOOSTED else offer.kept)
        return offer.price if measure == codes.OF_PRICE else int(offer.frozen)
    board.fault = state.UNHANDLED_WORD
    return 0


def has_learned(board: Board, pet: Pet, kind: int) -> bool:
    for number in range(MAX_LEARNED if board.table.learns else 0):
        if line.detail(board, pet).lessons[number].kind == kind:
            return True
    return False


def pet_measure(board: Board, measure: int, pet: Pet, owner: Pet, it: Pet) -> int:
    species, perk = board.table.kinds[pet.kind], board.table.kinds[pet.perk]
    if pet is board.nobody:
        return 0
    if measure == codes.OF_ATTACK:
        return pet.attack
    if measure == codes.OF_HEALTH:
        return pet.health
    if measure == codes.OF_MANA:
        return pet.mana
    if measure == codes.OF_LEVEL:
        return line.level(pet)
    if measure == codes.OF_XP:
        return pet.xp
    if measure == codes.OF_TIER:
        return species.tier if pet.kind else pet.used  # see `offers.stand_in_for`
    if measure == codes.OF_PLACE:
        return pet.place + 1
    if measure == codes.OF_USED:
        return pet.used
    if measure == codes.OF_ALIVE:
        return int(pet.health > 0)
    if measure == codes.OF_SPECIES:
        return species.name
    if measure == codes.OF_PERK or measure == codes.OF_AILMENT:
        return perk.name if perk.ailment == (measure == codes.OF_AILMENT) else 0
    if measure == codes.OF_PERK_TIER:
        return 0 if perk.ailment else perk.tier
    if measure == codes.OF_FAINT_ABILITY:
        return int(species.has_faint)
    if measure == codes.OF_START_ABILITY:
        return species.hears_itself >> codes.ON_START & 1
    if measure == codes.OF_SELL_ABILITY:
        return int(species.has_sell)
    if measure == codes.OF_END_TURN_ABILITY:
        return int(species.has_end_turn)
    if measure == codes.OF_BUY_ABILITY:
        return int(species.has_buy)
    if measure == codes.OF_START_TURN_ABILITY:
        return species.hears_itself >> codes.ON_START_TURN & 1
    if measure == codes.OF_LEARNED:
        return int(has_learned(board, owner, pet.kind))
    if measure == codes.OF_IS_SELF:
        return int(pet is owner)
    if measure == codes.OF_IS_IT:
        return int(pet is it)
    if measure == codes.OF_IS_ENEMY:
        return int(pet.seat != owner.seat)
    if measure == codes.OF_AHEAD:
        return line.spaces_ahead(owner, pet)
    if measure == codes.OF_DISTANCE:
        return 0 if pet is owner else 1 + line.living_between(board, owner, pet)
    return count_of(board, measure, pet)


def team_measure(board: Board, measure: int, owner: Pet) -> int:
    side = line.side_of(board, owner)
    toy = line.pet_in(board, side, side.toy)
    if measure == codes.OF_RESULT:
        return board.result
    if measure == codes.OF_FACE:
        return board.face
    if codes.OF_DAMAGE <= measure <= codes.OF_MEAL:
        return board.firing.amount
    if measure == codes.OF_ROLLS:
        return side.rolls
    if measure == codes.OF_SUMMONS:
        return side.summons
    if measure == codes.OF_LOST:
        return int(side.lost)
    if measure == codes.OF_TRUMPETS:
        return side.trumpets
    if measure == codes.OF_TOY:
        return 0 if toy.kind == NO_KIND else board.table.kinds[toy.kind].tier
    if measure == codes.OF_TOY_LEVEL:
        return 0 if toy.kind == NO_KIND else line.level(toy)
    if measure == codes.OF_ROOM:
        return int(line.free_place(side, 0, 1) != NOBODY)
    if measure == codes.OF_FRONT_EMPTY:
        return int(side.line[0] == NOBODY)
    if measure == codes.OF_STARTING:
        return int(side.stage == state.START)
    if measure == codes.OF_IN_BATTLE:
        return int(side.stage != state.SHOPPING)
    if measure == codes.OF_SPENT:
        return side.counts.spent
    if measure == codes.OF_TRANSFORMS:
        return side.counts.transforms
    if measure == codes.OF_SOLD:
        return side.counts.sold
    if measure == codes.OF_BLOWS:
        return side.counts.blows
    if measure == codes.OF_TEAM_TALLY:
        return side.counts.tally
    if measure == codes.OF_GOLD:
        return board.shop.gold
    if measure == codes.OF_LIVES:
        return board.shop.lives
    if measure == codes.OF_BOUGHT:
        return board.shop.bought[board.table.steps[board.visit.serving].counter]
    if measure == codes.OF_TURN or measure == codes.OF_SHOP_TIER:
        return board.shop.turn if measure == codes.OF_TURN else offers.tier_on(board.shop.turn)
    board.fault = state.UNHANDLED_WORD
    return 0


def combined(operation: int, one: int, other: int) -> int:
    if operation == codes.OP_ADD:
        return one + other
    if operation == codes.OP_SUBTRACT:
        return one - other
    if operation == codes.OP_MULTIPLY:
        return one * other
    if operation == codes.OP_DIVIDE:
        return one // other if other else 0
    if operation == codes.OP_REMAINDER:
        return one % other if other else 0
    if operation == codes.OP_MIN:
        return min(one, other)
    if operation == codes.OP_MAX:
        return max(one, other)
    if operation == codes.OP_AND:
        return int(one != 0 and other != 0)
    if operation == codes.OP_OR:
        return int(one != 0 or other != 0)
    # The code of a comparison has a bit for each of below, equal and above.
    return operation >> (0 if one < other else 1 if one == other else 2) & 1


def folded(board: Board, operation: int, total: int, value: int) -> int:
    """Take one more pet's value into the total for a group."""
    if operation == codes.OP_SUM:
        return total + value
    if operation == codes.OP_MOST:
        return max(total, value)
    if operation == codes.OP_KINDS:
        for index in range(total):
            if board.seen[index] == value:
                return total
        board.seen[total] = value
    return total + (1 if value else 0)


def count_in_pack(board: Board, owner: Pet, first: int, count: int, name: int) -> int:
    """Of `count` names among the pools, those in the owner's pack: all, or only this `name`."""
    table, pack, found = board.table, line.side_of(board, owner).pack, 0
    for index in range(first, first + count):
        if name == NOBODY or table.pools[index] == name:
            found += table.packs[table.pools[index]] >> pack & 1
    return found


def value_of(board: Board, formula: int, owner: Pet, it: Pet, target: Pet) -> int:
    """Each operation is three numbers: its code and two details."""
    code, stack, top, at, number = board.table.code, board.stack, -1, formula, 0
    while code[at] != codes.OP_END:
        operation, first, second = code[at], code[at + 1], code[at + 2]
        at += 3
        if operation == codes.OP_NUMBER:
            top += 1
            stack[top] = first
        elif operation == codes.OP_PET:
            pet = owner if second == codes.SELF else it if second == codes.IT else target
            if second == codes.EACH:
                pet = line.in_row(board, owner, number)
            elif second == codes.SUBJECT or second == codes.OTHER:
                pet = line.of_event(board, second, owner)
            elif second == codes.EACH_OFFER:
                pet = offers.stand_in(board, number)
            top += 1
            stack[top] = pet_measure(board, first, pet, owner, it)
        elif operation == codes.OP_TEAM:
            top += 1
            stack[top] = team_measure(board, first, owner)
        elif operation == codes.OP_NOT:
            stack[top] = int(stack[top] == 0)
        elif operation == codes.OP_RANDOM:
            sides = min(stack[top], MAX_SIDES)
            stack[top] = roll(board, sides, codes.FOR_NUMBER) if sides > 1 else 0
        elif operation == codes.OP_IN:  # `second` names, from `first` on among the pools
            found = 0
            for index in range(first, first + second):
                found |= int(board.table.pools[index] == stack[top])
            stack[top] = found
        elif operation == codes.OP_IN_PACK:
            stack[top] = min(count_in_pack(board, owner, first, second, stack[top]), 1)
        elif operation == codes.OP_SIZE_IN_PACK:
            top += 1
            stack[top] = count_in_pack(board, owner, first, second, NOBODY)
        elif operation == codes.OP_IF:
            top -= 2
            stack[top] = stack[top + 1] if stack[top] else stack[top + 2]
        elif operation >= codes.OP_COUNT:  # the `second` numbers before it are run for each place
            top -= 1
            if first >= codes.SHOP_PETS:
                counts, places = offers.is_among(first, offers.stand_in(board, number)), MAX_OFFERS
            else:
                pet = line.in_row(board, owner, number)
                present = pet is not board.nobody if first == codes.LINE else pet.health > 0
                counts = present and line.is_among(first, owner, pet)
                places = 2 * MAX_PETS if first == codes.ENEMY or first == codes.ANYONE else MAX_PETS
            if counts:
                total = folded(board, operation, stack[top], stack[top + 1])
                stack[top] = max(-MAX_VALUE, min(total, MAX_VALUE))
            number = (number + 1) % places
            at -= second + 3 if number else 0
        else:
            top -= 1
            value = combined(operation, stack[top], stack[top + 1])
            stack[top] = max(-MAX_VALUE, min(value, MAX_VALUE))
    return stack[0]
