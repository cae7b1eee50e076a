"""Find where SAP-Calculator and sapsim disagree."""

import re
from typing import NamedTuple

from calculator_peer import Battle, Peer

from sapsim.evaluate.compiled import WholeBoard
from sapsim.evaluate.matchup import matchup_of
from sapsim.evaluate.selection import by_enumeration, by_sampling

PLAIN = "pig"  # which has no ability in battle
WORK = 3_000  # of enumeration; a larger battle is sampled
SAMPLES = (300, 20_000)  # the second only if the first misses one of the peer's endings
UNSEEN = 0.001  # sampled endings count as complete if no more than this share was seen only once
ODDS_SAMPLES = 200, 10_000  # the peer's and sapsim's, of a pair whose result is open
SIGMAS = 4  # how far apart two sampled shares may be, in standard errors


class Case(NamedTuple):
    battle: Battle
    theirs: tuple[str, str]  # a result and the survivors' stats, which sapsim never gives
    ours: list[tuple[str, str]]  # the likeliest first
    in_odds: bool = False  # whether those two hold the shares of win, draw and loss instead
    seed: int = 1  # of the peer's battle

    @property
    def in_result(self) -> bool:
        return not self.in_odds and all(result != self.theirs[0] for result, _ in self.ours)

    @property
    def names(self) -> tuple[str, ...]:
        """The pets, perks and toys that take part."""
        teams = self.battle.first, self.battle.second
        pets = [pet for team in teams for pet in team.pets]
        names = {name for pet in pets for name in (pet.species, pet.perk, *pet.copied)}
        return tuple(sorted((names | {team.toy for team in teams}) - {"", PLAIN}))


def _stats(survivors: str) -> str:
    return ", ".join(re.findall(r"\d+/\d+", survivors))


def disagreement(peer: Peer, battle: Battle, samples: int) -> Case | None:
    """An ending of the peer's that sapsim does not have. Another result goes first."""
    matchup = matchup_of(battle.first, battle.second, battle.rules, turn=battle.turn)
    # Some of the peer's pets carry state from one battle to the next, so each gets its own call.
    answers = [peer.fight(battle, 1, endings=True, seed=seed + 1) for seed in range(samples)]
    theirs = [("error", each.error) if each.error else tuple(each.endings[0]) for each in answers]
    board = WholeBoard(matchup.book)
    exact = by_enumeration(board, matchup, WORK, endings=True)
    for count in SAMPLES:
        endings = exact.endings if exact else by_sampling(board, matchup, count, 0, True)[1]
        ours = list(dict.fromkeys((each.result, _stats(each.survivors)) for each in endings))
        numbered = enumerate(theirs, start=1)
        cases = [Case(battle, end, ours, seed=seed) for seed, end in numbered if end not in ours]
        if exact or not cases:
            break
    else:
        if sum(each.chance for each in endings if each.chance * count < 1.5) > UNSEEN:
            cases = [case for case in cases if case.in_result]
    return max(cases, key=lambda case: case.in_result, default=None)


def matches(counts: tuple[int, ...], chances: tuple[float, ...]) -> bool:
    total = sum(counts)
    return all(
        abs(count - total * chance) <= 1 + SIGMAS * (total * chance * (1 - chance)) ** 0.5
        for count, chance in zip(counts, chances, strict=True)
    )


def other_odds(peer: Peer, battle: Battle) -> Case | None:
    """Where luck decides the result, shares of the peer's that are too far from sapsim's."""
    matchup = matchup_of(battle.first, battle.second, battle.rules, turn=battle.turn)
    odds = by_sampling(WholeBoard(matchup.book), matchup, ODDS_SAMPLES[1], 0)[0].in_floats()
    chances = odds.win, odds.draw, odds.loss
    if max(chances) == 1:
        return None
    answer = peer.fight(battle, ODDS_SAMPLES[0])
    if not answer.error and matches(answer.counts, chances):
        return None
    theirs = answer.error or ", ".join(f"{count / ODDS_SAMPLES[0]:.0%}" for count in answer.counts)
    ours = ", ".join(f"{chance:.0%}" for chance in chances)
    return Case(battle, ("odds", theirs), [("odds", ours)], in_odds=True)
