"""What a change of the rules does in whole runs, with errors over the leagues' seeds."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl
from msgspec.structs import replace

from sapsim.evaluate.outcome import Z
from sapsim.results.leagues import League, reach
from sapsim.rules.model import all_levels
from sapsim.rules.whole_runs import tier_pets

MOST_PETS = 6  # whose figures are all given; of more, only the clear ones are
LEVEL = 0.95  # for all of a verdict's figures together
ONE_SEED = (
    "No verdict: a league has only one seed, so a change cannot be told from the luck of learning. "
    "Give the config `league: {seed: [1, 2, 3]}`."
)
UNLIKE = (
    "No verdict: the two leagues were trained with other settings or another version, and that "
    "would count as a change. Run both from one config."
)
NO_CHANGE = "No change: every figure stays within its error over the seeds."
NO_PET = " No pet that the pack sells was changed, so only the pack's strength is judged."
TOO_WIDE = (
    "Some errors are too wide to rule a large change out. Give the leagues more seeds or more runs."
)
WIDEST = {"share": 0.25, "value": 0.5, "trophies": 1.0}  # errors that still rule one out

Sample = tuple[float, float]  # a figure of one league, and the standard error of its runs


class Effect(NamedTuple):
    pet: str  # blank for the trophies
    figure: str  # `share`, `value` or `trophies`
    before: float | None  # none for a pet that those rules lack
    after: float | None
    change: float
    error: float | None  # none with one seed

    @property
    def is_clear(self) -> bool:
        return self.error is not None and abs(self.change) > self.error

    def __str__(self) -> str:
        pet, way = self.pet.replace("-", " ").title(), "rises" if self.change > 0 else "falls"
        size, error = abs(self.change), self.error or 0
        if self.figure == "share":
            return f"{pet}'s share {way} by {100 * size:.1f} ± {100 * error:.1f} points."
        whose = f"{pet}'s value" if pet else "The pack's strength"
        return f"{whose} {way} by {size:.2f} ± {max(error, 0.01):.2f} trophies."


class Verdict(NamedTuple):
    text: str
    effects: list[Effect]
    seeds: tuple[int, int]


def changed_pets(base: League, other: League) -> list[str]:
    """Those that are on sale in only one of the two, or that differ in themselves or a token."""
    sold = [{pet for tier in tier_pets(each.rules) for pet in tier} for each in (base, other)]

    def data(league: League, pet: str) -> object:
        rules = league.rules
        names = (name for step in rules.pets[pet].steps for name in all_levels(step.pet))
        tokens = [name for name in names if name in rules.pets and rules.pets[name].token]
        return [replace(rules.pets[name], emoji="", note="") for name in (pet, *tokens)]

    both = sold[0] & sold[1]
    return sorted({pet for pet in both if data(base, pet) != data(other, pet)} | sold[0] ^ sold[1])


def _turns(leagues: tuple[League, League], pet: str, figure: str) -> pl.DataFrame:
    """Those that count for a figure, each with the `weight` of the league that has fewer teams.

    A share counts wherever either league can offer the pet, and a value where all that sell it can.
    """
    sides = [pl.concat(each.pets for each in league.seeds) for league in leagues]
    offered = [turns for side in sides if (turns := set(side.filter(pet=pet)["turn"]))]
    turns = (set.union if figure == "share" else set.intersection)(*offered or [set()])
    counts = pl.concat(
        pl.concat(each.pets.unique("turn") for each in league.seeds)
        .group_by("turn")
        .agg(pl.sum("teams"), is_whole=pl.len() == len(league.seeds))
        for league in leagues
    )
    both = counts.filter("is_whole", pl.col("turn").is_in(turns)).filter(pl.len().over("turn") == 2)
    return both.group_by("turn").agg(weight=pl.min("teams")).sort("turn")


def _of_pet(league: League, pet: str, figure: str, turns: pl.DataFrame) -> Iterator[Sample]:
    """For each seed, the mean over some turns."""
    for each in league.seeds:
        if (own := each.pets.filter(pet=pet)).height and turns.height:
            rows = turns.join(own, "turn", "left", maintain_order="left").fill_null(0)
            mean, error = (np.average(rows[n], weights=rows["weight"]) for n in (figure, "error"))
            teams = int(own["teams"].to_numpy().max())
            padded = (mean * teams + 1) / (teams + 2)
            spread = (abs(padded * (1 - padded)) / (teams + 2)) ** 0.5
            yield float(mean), float(spread if figure == "share" else error / Z)


def _of_trophies(league: League) -> list[Sample]:
    points = filter(None, (each.summary.standard for each in league.seeds))
    return [(point.trophies, point.error / Z) for point in points]


def _effect(pet: str, figure: str, sides: list[list[Sample]], errors: float | None) -> Effect:
    """A pet that is not on sale has no share, and the value of the mean pet that is."""
    means, variance = list[float | None](), 0.0
    for samples in sides:
        means.append(float(np.mean(samples, axis=0)[0]) if samples else None)
        if len(samples) > 1:
            figures, sampled = np.transpose(samples)
            variance += max(figures.var(ddof=1), (sampled**2).mean()) / len(samples)
    change = (means[1] or 0.0) - (means[0] or 0.0)
    return Effect(pet, figure, means[0], means[1], change, errors and errors * float(variance**0.5))


def verdict_on(base: League, other: League) -> Verdict:
    pets, leagues = changed_pets(base, other), (base, other)
    found = {
        (pet, figure): [list(_of_pet(league, pet, figure, turns)) for league in leagues]
        for pet in pets
        for figure in ("share", "value")
        for turns in [_turns(leagues, pet, figure)]
    }
    found = {key: sides for key, sides in found.items() if any(sides)}
    if all(trophies := list(map(_of_trophies, leagues))):
        found["", "trophies"] = trophies
    seeds = len(base.seeds), len(other.seeds)
    errors = reach(base, other, 1 - (1 - LEVEL) / max(len(found), 1)) if min(seeds) > 1 else None
    effects = [_effect(*key, sides, errors) for key, sides in found.items()]
    is_wide = any((effect.error or 0) > WIDEST[effect.figure] for effect in effects)
    sentences = [*(str(effect) for effect in effects if effect.is_clear), *[TOO_WIDE] * is_wide]
    text = (" ".join(sentences) or NO_CHANGE) + NO_PET * (not pets)
    effects = [each for each in effects if len(pets) <= MOST_PETS or each.is_clear or not each.pet]
    if len({replace(each.summary.settings, seed=0, family="") for each in leagues}) > 1:
        return Verdict(UNLIKE, effects, seeds)
    return Verdict(text if errors else ONE_SEED, effects, seeds)
