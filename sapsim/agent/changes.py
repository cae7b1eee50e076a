"""Change a run at random, so that practice meets what the agent would not choose."""

from sapsim.agent import orders
from sapsim.agent.state import Agent
from sapsim.arena import requests
from sapsim.arena.requests import Host
from sapsim.compiler.records import clear
from sapsim.game import line
from sapsim.game.luck import roll_dice
from sapsim.game.run import actions, squad
from sapsim.game.run.state import BUY, Run
from sapsim.game.shop.offers import tier_on
from sapsim.game.state import SHOP_SIZE, Board
from sapsim.game.table import MAX_KINDS, MAX_STEPS
from sapsim.rules.model import MAX_PETS, MAX_TIER

# Of so many changes, those below each limit are of that kind or an earlier one. The rest are pets.
CHANGES, FOODS, CHEAP_FOODS, CHEAP_PETS, TOYS = 32, 6, 9, 10, 12
TWIN_SPACING = 8  # one new pet in so many is the twin of another
MOST_DRAWS = 400  # among all kinds or steps, to find a toy or a food


def feed(agent: Agent, world: Host, run: Run) -> None:
    board, offer = world.game.board, run.offers[0]
    foods = board.catalogue.foods_up_to[tier_on(run.turn)]
    if foods and run.offer_count and squad.size(run.squad):
        clear(offer)
        offer.kind, offer.is_food = board.catalogue.foods[roll_dice(board, foods)], True
        place = 0 if orders.is_shared(agent, run, 0) else roll_dice(board, MAX_PETS)
        if actions.fits(world.game, run, offer, place):
            requests.take(world, run, actions.number_of(BUY, 0, place))
            clear(run.choice)


def cheap_price(board: Board) -> int:
    """0 half of the time, and otherwise 1 or 2."""
    return max(roll_dice(board, 4) - 1, 0)


def freeze_cheap_food(agent: Agent, board: Board, run: Run) -> None:
    """One or two of any that an ability might stock."""
    for _ in range(MOST_DRAWS):
        food = roll_dice(board, MAX_STEPS)
        if agent.rows.foods[food] and board.table.steps[food].food_tier <= tier_on(run.turn) + 2:
            price = cheap_price(board)
            for _ in range(min(1 + roll_dice(board, 2), SHOP_SIZE - run.offer_count)):
                offer = run.offers[run.offer_count]
                clear(offer)
                offer.kind, offer.is_food, offer.price, offer.frozen = food, True, price, True
                run.offer_count += 1
            return


def give_toy(board: Board, run: Run) -> None:
    """Those of tier 1 are either common in practice, or sold in no pack."""
    for _ in range(MOST_DRAWS):
        number = roll_dice(board, MAX_KINDS)
        kind, toy = board.table.kinds[number], run.squad.toy
        if kind.is_toy and 1 < kind.tier <= tier_on(run.turn):
            clear(toy)
            toy.kind, toy.xp = number, line.LEVEL_2 * (roll_dice(board, 3) == 0)
            run.toy_turns = 1 + roll_dice(board, kind.turns)
            return


def replace_pet(board: Board, run: Run) -> None:
    """By a new one, or by one with the same stats and perk."""
    catalogue, pet = board.catalogue, run.squad.pets[roll_dice(board, MAX_PETS)]
    tier, way = min(tier_on(run.turn) + (roll_dice(board, 4) == 0), MAX_TIER), roll_dice(board, 3)
    first = catalogue.pets_up_to[max(tier - 2, 0)] if roll_dice(board, 2) else 0
    kind = catalogue.pets[first + roll_dice(board, catalogue.pets_up_to[tier] - first)]
    twin = board.table.kinds[run.squad.pets[roll_dice(board, MAX_PETS)].kind].species
    kind = twin if twin and roll_dice(board, TWIN_SPACING) == 0 else kind
    attack, health, xp, perk = pet.attack, pet.health, pet.xp, pet.perk
    clear(pet)
    pet.kind = kind
    pet.attack, pet.health = board.table.kinds[kind].attack, board.table.kinds[kind].health
    if way and health:
        pet.attack, pet.health, pet.xp, pet.perk = attack, health, xp, perk
        pet.xp = roll_dice(board, line.LEVEL_3 + 1) if way == 2 and run.turn > 4 else xp


def change_at_random(agent: Agent, world: Host, run: Run) -> None:
    board, first = world.game.board, run.offers[0]
    change = roll_dice(board, CHANGES)
    if change < FOODS:
        feed(agent, world, run)
    elif change < CHEAP_FOODS:
        freeze_cheap_food(agent, board, run)
    elif change < CHEAP_PETS and run.offer_count:
        first.price, first.frozen = cheap_price(board), True
    elif change < TOYS and tier_on(run.turn) > 1:
        give_toy(board, run)
    else:
        replace_pet(board, run)
