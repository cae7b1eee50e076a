"""Fit the network to the lessons of practice runs, with JAX."""

import os
from typing import Any

import numpy as np

from sapsim.agent import inputs, state
from sapsim.agent.inputs import FIELDED, LATENESS, ONE, PACK, PACKS, PET_NUMBERS, RUN_NUMBERS
from sapsim.agent.lessons import WHOLE
from sapsim.agent.network import BY_PACK, EVEN_ODDS, Network, Singles
from sapsim.agent.state import FIRST, OUTPUTS, ROLES, STANDINGS
from sapsim.agent.value import standing, standing_after
from sapsim.arena import arrays
from sapsim.arena.arrays import Records
from sapsim.game.run.book import RunBook
from sapsim.game.run.state import LAST_TURN, LIVES

# One thread of the processor, so that the sums come out the same however many cores there are.
os.environ |= {"JAX_PLATFORMS": "cpu", "PJRT_NPROC": "1"}

import jax
import jax.numpy as jnp
import optax

BATCH, STEPS_PER_CALL, FIRST_PASSES = 1024, 16, 3
FIRST_RATE, HALF_RATE_LESSONS = 3e-3, 4e7  # the rate of learning has halved after so many
WARM_UP = 30  # steps
BATTLE_WEIGHT = 0.1  # of each of the battle's two outputs, where the standings together have 1
UNLIKELY_WEIGHT = 0.2  # of that, the part that all standings share alike
USUAL_DECAY = 0.01
DECAY = {"entries": 0.1, "words": 0.03, "output_biases": 0.0}  # a rare entry leans on its words
CORRECTING = 0.6  # the part of an array's rate of learning that goes to its corrections
_FACTORS = {
    state.LEVELLED: inputs.LEVEL,
    state.BY_ATTACK: inputs.ATTACK,
    state.BY_HEALTH: inputs.HEALTH,
}
_ADAM = optax.scale_by_adam(b2=0.99)


def output_weights() -> Singles:
    """By turn and output. A standing counts by how often even battles lead to it."""
    chances = np.zeros((LAST_TURN + 2, STANDINGS))
    chances[1, standing(LIVES, 0)] = 1
    for turn, before in np.ndindex(LAST_TURN + 1, STANDINGS):
        for result, chance in EVEN_ODDS.items():
            if (after := standing_after(turn, before, result)) >= 0:
                chances[turn + 1, after] += chance * chances[turn, before]
    weights = np.full((LAST_TURN + 2, OUTPUTS), BATTLE_WEIGHT, np.float32)
    likely = chances / np.maximum(chances.sum(axis=1, keepdims=True), 1e-30)
    weights[:, :STANDINGS] = (1 - UNLIKELY_WEIGHT) * likely + UNLIKELY_WEIGHT / STANDINGS
    return weights


def columns(told: Records) -> dict[str, Any]:
    pets, offers = told["pets"], told["offers"]
    found = {name: told[name] for name in ("toy", "turn", "stage", "numbers")}
    found |= {"species": pets["species"], "perks": pets["perk"], "pet_numbers": pets["numbers"]}
    return found | {"offers": offers["item"], "offer_numbers": offers["numbers"]}


def logits(parts: Any, wording: Any, batch: Any) -> Any:
    """`sapsim.agent.value.run_network`, for many positions."""
    by_words = parts["words"][wording.words] * wording.shares
    embeddings = parts["entries"].at[wording.entries].add(by_words).at[0].set(0)
    roles = parts["roles"].reshape(-1, ROLES, FIRST)
    run, is_fielded = batch["numbers"] / ONE, batch["stage"][:, None] == FIELDED
    of_run, of_pet, of_offer = jnp.split(parts["numbers"], [RUN_NUMBERS, RUN_NUMBERS + PET_NUMBERS])

    def summed(numbers: Any, weights: Any, by_role: dict[int, Any]) -> Any:
        matrix = jnp.vstack([weights, *(roles[:, role] for role in by_role)])
        return jnp.hstack([numbers, *by_role.values()]) @ matrix

    species, lateness = [embeddings[each] for each in batch["species"].T], run[:, LATENESS, None]
    in_line = [0 * species[0], *(each * is_fielded for each in species), 0 * species[0]]
    team = {state.IN_TEAM: sum(species) + embeddings[batch["toy"]]}
    shared = summed(run, of_run, team | {state.IN_TEAM_BY_TURN: sum(species) * lateness})
    first = 0
    for rank, own in enumerate(species):
        numbers = batch["pet_numbers"][:, rank] / ONE
        by_role = {state.OWN: own, state.HELD: embeddings[batch["perks"][:, rank]]}
        by_role |= {state.AHEAD: in_line[rank], state.BEHIND: in_line[rank + 2]}
        by_role |= {role: own * numbers[:, at, None] for role, at in _FACTORS.items()}
        units = jax.nn.relu(shared + summed(numbers, of_pet, by_role))
        first += units * (batch["species"][:, rank, None] > 0)
    for index, items in enumerate(batch["offers"].T):
        own, numbers = embeddings[items], batch["offer_numbers"][:, index] / ONE
        by_role = {state.ON_OFFER: own, state.ON_OFFER_BY_TURN: own * lateness}
        first += jax.nn.relu(shared + summed(numbers, of_offer, by_role)) * (items[:, None] > 0)
    second = jax.nn.relu(first @ parts["second"] + run @ parts["run_to_second"])
    third = jax.nn.relu(second @ parts["third"] + parts["third_biases"])
    return third @ parts["outputs"].T + parts["output_biases"][batch["turn"]]


def _packs(numbers: Any) -> Any:
    return numbers[:, PACK : PACK + len(PACKS) + 1].argmax(axis=1)


def _shuffled(packs: Any, rng: np.random.Generator) -> Any:
    """The lessons' numbers, in batches that each have one pack. Some come twice, to fill those."""
    own = (rng.permutation(np.flatnonzero(packs == pack)) for pack in np.unique(packs))
    return rng.permutation(np.vstack([np.resize(n, (-(-len(n) // BATCH), BATCH)) for n in own]))


def _batches(lessons: Records, chosen: Any) -> dict[str, Any]:
    taken = arrays.select(lessons, chosen)
    found = columns(taken["inputs"]) | {"shares": taken["shares"]}
    found = {name: each.reshape(-1, BATCH, *each.shape[1:]) for name, each in found.items()}
    return found | {"pack": _packs(found["numbers"][:, 0])}


def _loss(parts: Any, wording: Any, batch: Any) -> Any:
    misses = optax.sigmoid_binary_cross_entropy(
        logits(parts, wording, batch), batch["shares"] / WHOLE
    )
    return (misses * jnp.asarray(output_weights())[batch["turn"]]).sum() / BATCH


def _moved(parts: Any, moments: Any, slopes: Any, rates: Any) -> Any:
    """One step of AdamW."""
    changes, moments = _ADAM.update({name: slopes[name] for name in parts}, moments)
    changes = {n: changes[n] + DECAY.get(n, USUAL_DECAY) * parts[n] for n in parts}
    return {n: parts[n] - rates[n] * changes[n] for n in parts}, moments


@jax.jit
def _learn(shared: Any, by_pack: Any, wording: Any, batches: Any, rates: Any) -> Any:
    """Many steps in one call, which so takes its working memory only once.

    The shared arrays and the corrections each come with their moments.
    """

    def step(held: Any, given: Any) -> Any:
        ((parts, moments), by_pack), (batch, rate) = held, given
        own, its_moments = jax.tree.map(lambda each: each[batch["pack"]], by_pack)
        slopes = jax.grad(_loss)(parts | {n: parts[n] + own[n] for n in own}, wording, batch)
        own_rates = dict.fromkeys(own, CORRECTING * rate)
        moved = _moved(own, its_moments, slopes, own_rates)
        by_pack = jax.tree.map(lambda old, new: old.at[batch["pack"]].set(new), by_pack, moved)
        rest = {name: rate - own_rates.get(name, 0) for name in parts}
        return (_moved(parts, moments, slopes, rest), by_pack), None

    return jax.lax.scan(step, (shared, by_pack), (batches, rates))[0]


def fit(book: RunBook, old: Network, lessons: Records, seed: int) -> Network:
    """One pass over the lessons, at a rate that rises and then falls to 0.

    An untrained network goes over them several times.
    """
    network, rng = old.for_book(book), np.random.default_rng(seed)
    packs = _packs(lessons["inputs"]["numbers"])
    order = np.vstack([_shuffled(packs, rng) for _ in range(1 if old.lessons else FIRST_PASSES)])
    calls = max(len(order) // STEPS_PER_CALL, 1)
    order = np.resize(order, (calls, STEPS_PER_CALL * BATCH))
    steps = np.arange(calls * STEPS_PER_CALL, dtype=np.float32)
    rates = np.minimum((steps + 1) / WARM_UP, 2 * (1 - steps / len(steps))).clip(max=1)
    rates *= FIRST_RATE / (1 + old.lessons / HALF_RATE_LESSONS)
    parts, own, wording = network.shared, network.corrections, network.wording(book)
    held = (parts, _ADAM.init(parts)), (own, jax.vmap(_ADAM.init, axis_size=len(PACKS) + 1)(own))
    for chosen, its_rates in zip(order, rates.reshape(calls, -1), strict=True):
        held = _learn(*held, wording, _batches(lessons, chosen), its_rates)
    (parts, _), (own, _) = jax.device_get(held)
    fitted = parts | {name + BY_PACK: each for name, each in own.items()}
    return network._replace(lessons=old.lessons + order.size, arrays=fitted)
