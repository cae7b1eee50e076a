"""Work out which shortcuts a rule set allows, from the declarations of its words."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import prod

from sapsim.compiler.records import copy
from sapsim.evaluate.factored import analysis
from sapsim.evaluate.factored.analysis import Footprint
from sapsim.evaluate.factored.declarations import Access
from sapsim.evaluate.factored.traits import ERAS, MAX_DEFERRED, NAMES, WHOLE_BOARD, Traits
from sapsim.game import codes, state
from sapsim.game.encoding import Codebook
from sapsim.game.table import LEVELS, MAX_KINDS, MAX_POOLED, Step, Table
from sapsim.rules.vocabulary import SHOP_TRIGGERS

_OPENINGS = (codes.ON_BEFORE_BATTLE, codes.ON_START)  # in the order of the eras that they end
_LAST_ERA = ERAS - 1


class Shortcuts:
    """`traits`, and the table that goes with them. It is the book's own, but for deferred rolls."""

    def __init__(self, book: Codebook) -> None:
        self.book, self.traits, self.table = book, Traits(), Table()
        copy(self.table, book.table)
        self.undeclared = sorted({w for rules in book.packs for w in analysis.undeclared(rules)})
        self.traits.first_deferred = book.sizes["kinds"]
        self.symmetric = self.table.random_ties and not self.table.faints_one_by_one
        self._forms: dict[int, int] = {}
        self._across: dict[int, list[int]] = {}
        if self.undeclared:
            self.traits.needs = WHOLE_BOARD
            return
        self.traits.forgets, self.traits.seatless = True, self.symmetric
        self._footprints: dict[int, Footprint] = {
            number: analysis.footprint(source)
            for number, source in book.abilities.items()
            if source.trigger not in SHOP_TRIGGERS
        }
        self._restarts = any(
            step.effect == "activate"
            for rules in book.packs
            for _, carrier in rules.carriers()
            for step in carrier.steps_on_old_pets
        )
        self._write_abilities()
        self._write_kinds()
        self._defer_rolls()
        self._note_openings()
        self.symmetric = self.symmetric or self._sides_never_meet()

    def _live(self, kind: int, era: int) -> list[int]:
        """The abilities of a kind that can still fire."""
        past = _OPENINGS[: min(era, 1) if self._restarts else era]
        numbers = range(self.table.kinds[kind].first_ability, self.table.kinds[kind].end_ability)
        in_battle = (number for number in numbers if number in self._footprints)
        return [number for number in in_battle if self.table.abilities[number].event not in past]

    def _steps(self, number: int) -> Iterator[Step]:
        ability = self.table.abilities[number]
        for level in range(LEVELS):
            for index in range(ability.step_count):
                yield self.table.steps[ability.first_step[level] + index]

    def _pool(self, step: Step) -> list[int]:
        """For a side of any pack."""
        packs = range(len(self.book.packs) if step.by_pack else 0)
        steps = [self.table.steps[step.by_pack + pack] for pack in packs] or [step]
        return [self.table.pools[one.pool + n] for one in steps for n in range(one.pool_size)]

    def _brought(self, number: int) -> set[int]:
        """The abilities that can fire on the pets and perks that an ability brings."""
        # Any reaction may be to what happens before the battle, and then the start is to come.
        early = self.table.abilities[number].event != codes.ON_START and self._stirs_early
        early |= self.table.abilities[number].event == codes.ON_BEFORE_BATTLE
        starts = early or self._footprints[number].access & Access.RESTART
        era = state.BEFORE_BATTLE if starts else _LAST_ERA
        kinds = {kind for step in self._steps(number) for kind in self._pool(step)}
        kinds |= {step.holding for step in self._steps(number) if step.effect == codes.DO_SUMMON}
        return {ability for kind in kinds for ability in self._live(kind, era)}

    @cached_property
    def _stirs_early(self) -> bool:
        """Whether more can happen before the battle than that a pet's own side changes shape."""
        events = (codes.ON_BEFORE_BATTLE, codes.ON_TRANSFORMED)
        quiet = {codes.DO_TRANSFORM, codes.DO_BUFF, codes.DO_BUFF_LOWER, codes.DO_BUFF_HIGHER}
        return any(
            step.effect not in quiet or (event == codes.ON_TRANSFORMED and step.pool_size)
            for number in self._footprints
            if (event := self.table.abilities[number].event) in events
            for step in self._steps(number)
        )

    def _write_abilities(self) -> None:
        brought = {number: self._brought(number) for number in self._footprints}
        needs = {
            number: int(found.own_needs) | (WHOLE_BOARD if found.watches else 0)
            for number, found in self._footprints.items()
        }
        growing = True
        while growing:  # until each has the needs of all that it can bring, however indirectly
            before = dict(needs)
            for number, others in brought.items():
                for other in others:
                    needs[number] |= needs[other]
            growing = needs != before
        for number, found in self._footprints.items():
            self.traits.needs |= found.enemy_needs
            for other in brought[number] if found.gives_to_enemy else ():
                self.traits.needs |= needs[other] & ~WHOLE_BOARD
            ability = self.traits.abilities[number]
            ability.needs, ability.reach = needs[number], found.reach
            ability.reads_subject = found.reads_subject
            ability.reads_attack = bool(found.access & Access.OWNER_ATTACK)
            ability.reads_mana = bool(found.access & Access.OWNER_MANA)
            ability.reads_names = bool(found.access & Access.NAMES)

    def _write_kinds(self) -> None:
        for era in range(ERAS):
            first: dict[object, int] = {}
            # Prefer a kind with no ability that is already past, so that the eras agree on it.
            for kind in sorted(self.book.forms, key=lambda kind: len(self._live(kind, 0))):
                pack, form = self.book.forms[kind]
                live, guard = self._live(kind, era), form.data(self.book.packs[pack]).guard
                traits = self.traits.kinds[kind]
                traits.acts[era] = bool(live or guard)
                for number in live:
                    traits.needs[era] |= self.traits.abilities[number].needs
                    traits.reads_names[era] |= self.traits.abilities[number].reads_names
                sources = tuple(self.book.abilities[number][:3] for number in live)
                likeness = sources, guard, self.table.kinds[kind].spends_mana
                alike = first.setdefault(likeness, kind) if form.section == "pets" else kind
                traits.alike[era] = alike

    def _is_dormant(self, kind: int) -> bool:
        """Whether nothing shows what species a pet of this kind is, until it faints."""
        data, live = self.table.kinds[kind], self._live(kind, 0)
        return (
            data.hears_itself & ~(1 << codes.ON_FAINT | 1 << codes.ON_DEPARTURE) == 0
            and bool(live)
            and not (data.hears_others or data.spends_mana or self.traits.kinds[kind].needs[0])
            and not any(data.guard[level] for level in range(LEVELS))
        )

    def _defer_rolls(self) -> None:
        """Let a transformation before the battle draw one kind that stands for all dormant ones."""
        table, traits = self.table, self.traits
        events = {n: (table.abilities[n].event, table.abilities[n].perk) for n in self._footprints}
        early_perks = any(event == codes.ON_FAINT and perk for event, perk in events.values())
        if (
            table.count_outcomes
            or not table.attack_read_anew
            or early_perks
            or traits.needs & NAMES
        ):
            return
        kinds, pooled, listed = self.book.sizes["kinds"], self.book.sizes["pools"], 0
        openers = (n for n, (event, _) in events.items() if event == codes.ON_BEFORE_BATTLE)
        for step in (step for number in openers for step in self._steps(number)):
            can_wait = step.effect == codes.DO_TRANSFORM and not step.by_pack
            pool = self._pool(step) if can_wait else []
            tier = table.kinds[pool[0]].tier if pool else 0
            dormant = [k for k in pool if table.kinds[k].tier == tier and self._is_dormant(k)]
            full = pooled + len(pool) > MAX_POOLED or listed + len(pool) > MAX_DEFERRED
            if len(dormant) < 2 or kinds == MAX_KINDS or full:
                continue
            table.kinds[kinds].tier, table.kinds[kinds].has_faint = tier, True
            for era in range(ERAS):
                traits.kinds[kinds].alike[era], traits.kinds[kinds].acts[era] = kinds, True
            traits.kinds[kinds].deferred_pool, step.pool = listed, pooled
            traits.kinds[kinds].deferred_size = len(dormant)
            for index, kind in enumerate(dormant, start=listed):
                traits.deferred[index] = kind
            for index, kind in enumerate(pool, start=pooled):
                table.pools[index] = kinds if kind in dormant else kind
            kinds, pooled, listed = kinds + 1, pooled + len(pool), listed + len(dormant)

    def _sides_never_meet(self) -> bool:
        """Whether going first cannot show, even though the first team goes first in a tie.

        It shows only where one side's ability meets one of the other's. That cannot happen if the
        start holds nothing but plain shots, and all that follows it stays on its own side.
        """
        steps = [step for step, _ in self.book.steps.values()]
        for number, found in self._footprints.items():
            ability, data = self.table.abilities[number], self.book.abilities[number].ability
            if ability.event == codes.ON_START:
                shots = all(step.effect == "damage" and not step.per for step in data.steps)
                if found.reach != analysis.OUTGOING or not shots or ability.needs_life or data.when:
                    return False
            elif number != self.table.mana_burst and (
                found.reach != analysis.LOCAL or found.watches
            ):
                return False
        return not any(step.effect == "mana" for step in steps)

    def forms(self, kinds: list[int]) -> int:
        """About how many different sides these kinds can be when the start begins."""
        return prod(self._forms.get(kind, 1) for kind in kinds)

    def openers_across(self, kind: int) -> list[int]:
        """A kind's start-of-battle abilities that involve the enemy."""
        return self._across.get(kind, [])

    def _note_openings(self) -> None:
        for kind in self.book.forms:
            live = {n: self.table.abilities[n].event for n in self._live(kind, 0)}
            early = (n for n, event in live.items() if event == codes.ON_BEFORE_BATTLE)
            self._forms[kind] = prod(len({*self._pool(next(self._steps(n)))}) or 1 for n in early)
            starts = (n for n, event in live.items() if event == codes.ON_START)
            self._across[kind] = [n for n in starts if self._footprints[n].reach != analysis.LOCAL]


@lru_cache(maxsize=32)
def shortcuts_for(book: Codebook) -> Shortcuts:
    return Shortcuts(book)
