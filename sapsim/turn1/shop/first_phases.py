"""What a team can do before the first round, which is the only time when a line has gaps.

Most words go by the order of the living pets. This finds the few that count places.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sapsim.rules import formulas
from sapsim.rules.lineage import Form, lineage
from sapsim.rules.model import Ability, Rules, Species, Step, at_level, size_at
from sapsim.rules.vocabulary import TARGETS, TRIGGERS

_OPENING = {"before_battle", "start"}
_BLOWS = frozenset({"before_attack", "attack", "jump"})
_HARM = frozenset({"hurt", "faint", "knock_out"})
# Before the first round, these events come about only by these effects.
_CAUSES = {
    **dict.fromkeys(("damage", "faint", "swallow"), _HARM),
    **dict.fromkeys(("jump", "activate"), _HARM | _BLOWS),
}
# These move no pet, empty no place, and change no later push.
_STILL = {"buff", "buff_lower", "buff_higher", "set", "damage", "perk", "mana", "trumpets"}
_OWN_GROUPS = ("self", "friend", "ally")


class Act(NamedTuple):
    form: Form
    ability: Ability
    step: Step

    @property
    def opens(self) -> bool:
        return self.form.starts and not _OPENING.isdisjoint(self.ability.triggers)

    def hears(self, *events: str) -> bool:
        return any(TRIGGERS[trigger].event in events for trigger in self.ability.triggers)

    def reads(self, *measures: str) -> bool:
        """Whether one of its formulas has one of these words."""
        trees = map(formulas.parse, {*self.step.formulas})
        nodes = (node for tree in trees for node in formulas.walk(tree))
        return any(node.what in ("pet", "team") and node.word in measures for node in nodes)

    @property
    def pushes(self) -> tuple[int, ...]:
        """How far each of its pushes goes, if they are plain ones of enemies at the start."""
        step, level, target = self.step, self.form.level, TARGETS[self.step.target]
        varies = step.formulas or step.per or step.times or step.spread or target.pick == "all"
        aimed = step.effect == "push" and target.group == "enemy"
        if varies or not (aimed and self.opens and self.ability.triggers == ("start",)):
            return ()
        times = at_level(step.count, level) * at_level(self.ability.repeats, level)
        return (int(size_at(step.amount, level)),) * times

    @property
    def is_still(self) -> bool:
        return self.step.effect in _STILL and self.ability.triggers == ("start",)


class Side(NamedTuple):
    """What one team can do to the lines. The first three fields are about its own."""

    reads_own: bool  # whether any gap of its own may matter
    watches_front: bool
    moves: bool  # whether it may change its line before an enemy's push
    reads_enemy: bool
    pushes: tuple[int, ...]  # how far each goes
    changes_stats: bool  # before a push, which can then choose any pet
    hears_pushes: bool
    intrudes: bool  # whether it can summon into a line whose fainted have yet to summon


def acts_of(form: Form, rules: Rules, follows_luck: bool) -> list[Act]:
    """The steps of a pet, perk or toy, and of all that it brings.

    What a pet becomes at random before the battle counts only with `follows_luck`, which is too
    much for the search: docs/rules.md says why.
    """
    gambles = not follows_luck and any(
        "before_battle" in ability.triggers
        and step.effect == "transform"
        and len(rules.drawn(step, form.level)) > 1
        for ability in form.live_abilities(rules)
        for step in ability.steps
    )
    return [
        Act(each, ability, step)
        for each in ([] if gambles else lineage([form], rules))
        for ability in each.live_abilities(rules)
        for step in ability.steps
    ]


def unreached_events(acts: Iterable[Act]) -> frozenset[str]:
    """The events that these acts cannot bring about before the first round."""
    events, harmful = _HARM | _BLOWS, [act for act in acts if act.step.effect in _CAUSES]
    while True:
        left = events.difference(*(_CAUSES[act.step.effect] for act in early(harmful, events)))
        if left == events:
            return events
        events = left


def early(acts: Iterable[Act], unreached: frozenset[str]) -> Iterator[Act]:
    return (act for act in acts if {TRIGGERS[t].event for t in act.ability.triggers} - unreached)


def side_of(acts: list[Act], rules: Rules) -> Side:
    """`acts` are a team's early ones."""
    effects = {act.step.effect for act in acts}
    openers = [act for act in acts if act.opens]
    pushers = [act for act in openers if act.pushes]
    others = [act for act in openers if not act.pushes]
    restless = [act for act in others if not act.is_still]
    carriers = (act.form.data(rules) for act in acts)
    repeated = "activate" in effects or any(isinstance(c, Species) and c.repeater for c in carriers)
    odd_pushes = [act for act in acts if act.step.effect == "push" and not act.pushes]
    groups = {TARGETS[act.step.target].group for act in odd_pushes}
    places = any(act.reads("place", "ahead") or act.step.target == "opposite_enemy" for act in acts)
    summons = [act.step for act in acts if act.step.summons]
    watches_front = any(act.hears("empty_front") for act in acts)
    return Side(
        reads_own=places
        or bool(groups - {"enemy"})
        or any(act.reads("front_empty") for act in acts)
        or (watches_front and any(step.place != "here" or step.count != 1 for step in summons))
        or (any(step.first_place for step in summons) and bool(effects & {"advance", "retreat"})),
        watches_front=watches_front,
        moves=bool(restless) or watches_front,
        reads_enemy=places
        or bool(groups.difference(_OWN_GROUPS))
        or bool(pushers and (restless or repeated)),
        pushes=tuple(sorted(amount for act in pushers for amount in act.pushes)),
        changes_stats=bool(others)
        or any(act.step.target != "healthiest_enemy" or act.step.count != 1 for act in pushers),
        hears_pushes=any(act.hears("pushed") for act in acts),
        intrudes=any(step.place.startswith("enemy") for step in summons)
        and any(act.step.effect in _CAUSES for act in openers),
    )
