"""The model's inputs that each tell one thing of a team or its gold.

No input says anything of the team's order or of the offers. Stored agents rely on these numbers.
"""

from sapsim.compiler.records import address, copy
from sapsim.game import codes, line
from sapsim.game.run.state import Run
from sapsim.game.shop import offers
from sapsim.league import requests
from sapsim.league.agent.state import MAX_PERKS, Agent, Inputs, add
from sapsim.rules.model import MAX_PETS, MAX_TIER

# Some inputs change their meaning as a run goes on. Each of those is shared out between the two
# nearest of four stages, which lie STAGE_TURNS apart.
STAGES, STAGE_TURNS = 4, 4
TURNS = 18  # later ones count as the last of these
PURSES = 18  # likewise, for gold
AGES = 3  # generations whose play can be told apart in training
BETWEEN_TURNS = 1 << codes.ON_END_TURN | 1 << codes.ON_START_TURN

TURN = 0
GOLD = TURN + TURNS
SIZE = GOLD + PURSES  # of the team
TIER_GAP = SIZE + MAX_PETS + 1  # between the shop and a pet
TEMPORARY, RESALE, LOST, PAIRS, STAGED = range(TIER_GAP + MAX_TIER + 1, TIER_GAP + MAX_TIER + 6)
ATTACK, HEALTH, BULK, LARGEST, SMALLEST, PURSE, GAPS, REWARD, CANNED, PERKS, GROWTH, INCOME, AGE = (
    range(STAGED, STAGED + 13 * STAGES, STAGES)
)
REWARD_TIER = AGE + AGES * STAGES
NEARLY_UP = REWARD_TIER + MAX_TIER + 1  # pets that one copy would level up, by turn
XP = NEARLY_UP + TURNS
PERK = XP + (line.LEVEL_3 + 1) * STAGES  # three for each: held, and the holder's stats
SPECIES = PERK + 3 * MAX_PERKS
# Within a species' inputs, which begin with one for each stage:
OF_LEVEL_2, OF_LEVEL_3, OF_XP, OF_ATTACK, OF_HEALTH, OF_TWIN, PER_SPECIES = range(
    STAGES, STAGES + 7
)


def plain_width(species_count: int) -> int:
    return SPECIES + species_count * PER_SPECIES


def usual_stat(turn: int) -> float:
    """Roughly that of a pet on this turn. It only keeps the inputs near 1."""
    return min(2.0 + 0.4 * turn + 0.06 * turn * turn, 30.0)


def add_staged(inputs: Inputs, number: int, turn: int, value: float) -> None:
    stage = min((turn - 1) // STAGE_TURNS, STAGES - 1)
    later = (turn - 1) % STAGE_TURNS / STAGE_TURNS if stage < STAGES - 1 else 0.0
    add(inputs, number + stage, value * (1.0 - later))
    add(inputs, number + stage + 1, value * later)


def describe_pet(agent: Agent, run: Run, place: int, attack: float, health: float) -> None:
    inputs, pet, numbers = agent.inputs, run.squad.pets[place], agent.model.numbers
    first, twins = SPECIES + numbers[pet.kind] * PER_SPECIES, 0
    for earlier in range(place):
        twins += 1 if run.squad.pets[earlier].kind == pet.kind else 0
    add_staged(inputs, first, run.turn, 1.0)
    add(inputs, first + OF_LEVEL_2, 1.0 if pet.xp >= line.LEVEL_2 else 0.0)
    add(inputs, first + OF_LEVEL_3, 1.0 if pet.xp >= line.LEVEL_3 else 0.0)
    add(inputs, first + OF_XP, pet.xp / 4)
    add(inputs, first + OF_ATTACK, attack - 1.0)
    add(inputs, first + OF_HEALTH, health - 1.0)
    add(inputs, first + OF_TWIN, 1.0 if twins else 0.0)
    add_staged(inputs, XP + pet.xp * STAGES, run.turn, 1.0 if pet.xp else 0.0)
    gap = offers.tier_on(run.turn) + 1 - agent.host.game.board.table.kinds[pet.kind].tier
    add(inputs, TIER_GAP + max(gap, 0), 1.0)
    if pet.perk:
        add(inputs, PERK + 3 * numbers[pet.perk], 1.0)
        add(inputs, PERK + 3 * numbers[pet.perk] + 1, attack - 1.0)
        add(inputs, PERK + 3 * numbers[pet.perk] + 2, health - 1.0)


def acts_between_turns(agent: Agent, run: Run) -> bool:
    kinds, heard = agent.host.game.board.table.kinds, 0
    for place in range(MAX_PETS):
        pet = run.squad.pets[place]
        heard |= kinds[pet.kind].hears_itself | kinds[pet.perk].hears_itself
    return heard & BETWEEN_TURNS != 0


def total_stats(run: Run) -> int:
    total = 0
    for place in range(MAX_PETS):
        total += run.squad.pets[place].attack + run.squad.pets[place].health
    return total


def describe_growth(agent: Agent, run: Run, lasting: int) -> int:
    """What the team gains by the next shop, found by playing on. Returns its stats in battle."""
    if not acts_between_turns(agent, run):
        return total_stats(run)
    host, grown, seed = agent.host, agent.grown, agent.host.game.board.dice.seed
    copy(grown, run)
    host.game.board.dice.seed = 1
    requests.ask(host, requests.END_TURN, address(grown), 0)
    in_battle = total_stats(grown)
    requests.ask(host, requests.START_TURN, address(grown), 0)
    host.game.board.dice.seed = seed
    add_staged(agent.inputs, GROWTH, run.turn, (total_stats(grown) - lasting) / 3)
    add_staged(agent.inputs, INCOME, run.turn, (grown.gold - host.game.board.catalogue.gold) / 2)
    return in_battle


def describe_plainly(agent: Agent, run: Run, reward_due: bool, age: int) -> float:
    """Begin `agent.inputs`. Returns the largest pet's bulk: its two stats' geometric mean."""
    inputs, turn, scale = agent.inputs, run.turn, 1.0 / usual_stat(run.turn)
    inputs.count = size = perks = pairs = temporary = resale = nearly_up = 0
    attacks = healths = bulks = largest = smallest = 0.0
    for place in range(MAX_PETS):
        pet, bonus = run.squad.pets[place], run.squad.pets[place].bonus
        if not pet.kind:
            continue
        attack, health = (pet.attack - bonus.attack) * scale, (pet.health - bonus.health) * scale
        describe_pet(agent, run, place, attack, health)
        bulk = (attack * health) ** 0.5
        attacks, healths, bulks = attacks + attack, healths + health, bulks + bulk
        largest, smallest = max(largest, bulk), min(smallest, bulk) if size else bulk
        size, perks = size + 1, perks + (1 if pet.perk else 0)
        temporary, resale = temporary + bonus.attack + bonus.health, resale + bonus.value
        nearly_up += 1 if line.level_at(pet.xp + 1) > line.level(pet) else 0
        for earlier in range(place):
            pairs += 1 if run.squad.pets[earlier].kind == pet.kind else 0
    add(inputs, TURN + min(turn, TURNS) - 1, 1.0)
    add(inputs, GOLD + min(run.gold + run.free_rolls, PURSES - 1), 1.0)
    add(inputs, SIZE + size, 1.0)
    lasting = total_stats(run) - temporary
    add(inputs, TEMPORARY, (describe_growth(agent, run, lasting) - lasting) * scale)
    add(inputs, NEARLY_UP + min(turn, TURNS) - 1, 0.5 * nearly_up)
    add(inputs, REWARD_TIER + offers.tier_on(turn), 1.0 if reward_due else 0.0)
    add(inputs, RESALE, resale / 3)
    add(inputs, LOST, 1.0 if run.squad.lost else 0.0)
    add(inputs, PAIRS, min(pairs, 3) / 2)
    add_staged(inputs, ATTACK, turn, attacks - 4.0)
    add_staged(inputs, HEALTH, turn, healths - 4.0)
    add_staged(inputs, BULK, turn, bulks - 4.0)
    add_staged(inputs, LARGEST, turn, largest - 1.0)
    add_staged(inputs, SMALLEST, turn, smallest)
    add_staged(inputs, PURSE, turn, (run.gold + run.free_rolls) / 3)
    add_staged(inputs, GAPS, turn, 1.0 * min(MAX_PETS - size, run.gold // 3))
    add_staged(inputs, REWARD, turn, 1.0 if reward_due else 0.0)
    add_staged(inputs, CANNED, turn, (run.shop_attack + run.shop_health) / 2)
    add_staged(inputs, PERKS, turn, perks / 2)
    add_staged(inputs, AGE + age * STAGES, turn, 1.0 if age else 0.0)
    return largest
