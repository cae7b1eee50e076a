"""From the last generation's runs to the pets' figures and the common teams of each turn."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from sapsim.agent import tasks
from sapsim.agent.inputs import ENDING
from sapsim.agent.player import Player
from sapsim.agent.tasks import Query
from sapsim.arena import arrays
from sapsim.arena.arrays import Floats, Records
from sapsim.evaluate.outcome import Z
from sapsim.game.line import LEVEL_3
from sapsim.game.run.state import BUY, SELL, Squad
from sapsim.game.shop.offers import tier_on
from sapsim.league.summary import CommonTeam, PetFigures, Stage
from sapsim.rules.model import MAX_PETS
from sapsim.rules.whole_runs import tier_pets

BUYERS = 200  # teams of each turn that are offered each pet
LEAST_ERROR = 0.01  # of a value, since the network itself is no surer
CORE = 3  # pets that make a common team
COMMON = 6  # of those, for each turn


def _species(player: Player, ends: Records) -> list[list[str]]:
    names = player.book.codes.names
    kinds = ends["fielded"]["pets"]["kind"].tolist()
    return [sorted(names[kind] for kind in team if kind) for team in kinds]


def _after_buying(player: Player, ends: Records, pet: str) -> Floats:
    """The network's trophies for each team, once a new `pet` is in the place where it does best."""
    book, queries = player.book, arrays.blank(Query, MAX_PETS * len(ends))
    kind, base = book.codes.kind("pets", pet), book.rules.pets[pet]
    run, places = queries["run"], np.tile(np.arange(MAX_PETS), len(ends))
    run[:] = np.repeat(ends["run"], MAX_PETS)
    run["offers"], run["offer_count"], run["gold"] = 0, 1, 0
    offer, standing = run["offers"][:, 0], run["squad"]["pets"][np.arange(len(queries)), places]
    offer["kind"], offer["attack"], offer["health"] = kind, base.attack, base.health
    sells = (standing["kind"] != 0) & ((standing["kind"] != kind) | (standing["xp"] >= LEVEL_3))
    queries["actions"][:, 0] = np.where(sells, SELL, BUY) + places
    queries["actions"][:, 1], queries["length"] = BUY + places, 1 + sells
    queries["stage"], queries["seed"] = ENDING, np.arange(len(queries))
    best: Floats = player.answer(tasks.RATE, queries)["value"].reshape(-1, MAX_PETS).max(axis=1)
    return best


def _scores(ends: Records) -> Floats:
    scores: Floats = ends["win"] - ends["loss"]
    return scores


def rate_pets(player: Player, ends: Records, turn: int) -> Iterator[PetFigures]:
    """Each pet that the shop or a level-up can offer."""
    rules, teams = player.book.rules, _species(player, ends)
    tiers = tier_pets(rules)[: tier_on(turn) + rules.switches.level_up_reward]
    buyers = arrays.select(ends, slice(BUYERS))
    worths = {pet: _after_buying(player, buyers, pet) for tier in tiers for pet in tier}
    usual = np.mean([worths[pet] for tier in tiers[: tier_on(turn)] for pet in tier], axis=0)
    for number, pet in ((number, pet) for number, tier in enumerate(tiers, 1) for pet in tier):
        holds, gains = np.array([pet in team for team in teams]), worths[pet] - usual
        score = float(_scores(ends)[holds].mean()) if holds.any() else None
        error = max(Z * float(gains.std()) / len(gains) ** 0.5, LEAST_ERROR)
        yield PetFigures(pet, turn, float(holds.mean()), float(gains.mean()), error, score, number)


def describe_stage(player: Player, ends: Records, turn: int) -> Stage:
    """A team counts only for the commonest set of pets that it holds, so the sets are different."""
    cores = [set(combinations(team, min(CORE, len(team)))) for team in _species(player, ends)]
    left = list(range(len(ends)))
    common: list[CommonTeam] = []
    while left and len(common) < COMMON:
        counts = Counter(core for index in left for core in sorted(cores[index]))
        core = counts.most_common(1)[0][0]
        holders = [index for index in left if core in cores[index]]
        left = [index for index in left if core not in cores[index]]
        scores = _scores(ends)[holders]
        best = arrays.one(Squad, ends["fielded"][holders[int(scores.argmax())]])
        example, share = str(player.book.team(best, in_shop=False)), len(holders) / len(ends)
        common.append(CommonTeam(list(core), share, float(scores.mean()), example))
    pets = ends["fielded"]["pets"]
    stats = (pets["attack"].astype(int) + pets["health"]).sum(axis=1).mean()
    return Stage(turn, len(ends), float(stats), common)
