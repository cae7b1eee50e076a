"""Every way to take each action, and all that luck can make of it."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import permutations

from msgspec import msgpack

from sapsim.errors import SapsimError
from sapsim.game.boards import with_rules
from sapsim.game.dice import Die, distribution
from sapsim.game.encoding import codebook_for
from sapsim.game.shop.actions import Action, Hand, Result, legal_actions, perform
from sapsim.game.shop.shelf import Change, Offer, Shelf, changed, refilled
from sapsim.game.shop.visit import Watcher
from sapsim.game.team import Pet, Team
from sapsim.rules.lineage import Form, multipliers
from sapsim.rules.model import MAX_ROLLS_COUNTED, MAX_STAT, Rules, at_level
from sapsim.rules.vocabulary import LIMITS, TRIGGERS

Ways = list[tuple[Action, dict[Result, Fraction]]]
KnownWays = list[tuple[tuple[Pet, ...], Action, bytes]]  # each is decoded only if it is needed
_STORED_WAYS = msgpack.Decoder(list[tuple[Action, list[tuple[Result, int, int]]]])

# The events that an action brings about by itself. Any other needs a food or an ability.
_WITHOUT_A_STEP = {"summoned", "buy", "buy_tier_1", "sell", "gain_experience", "level_up"}


def counted(rules: Rules) -> set[str]:
    """Which of `roll` and `summon` some team of this pack counts in battle."""
    levels = (1, 2, 3) if rules.switches.levels else (1,)
    own = [
        Form("pets", name, level) for name in rules.shop_pets + rules.rewards for level in levels
    ]
    return multipliers(own, rules) & {"roll", "summon"}


class Shopkeeper:
    """One rule set's actions. What an action can do to a team is worked out once and kept."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.counted = counted(rules)
        self._book = codebook_for(rules)
        self._board = with_rules(Watcher(), self._book)
        self._hear_by_place = {
            name: {event for event, who, _ in heard if who in ("ahead", "neighbour")}
            for name, carrier in rules.carriers()
            for heard in [[TRIGGERS[trigger] for trigger in carrier.triggers]]
        }
        # Selling one of these can bring an earlier hand back, and the solver needs the hands in an
        # order. So its summon is counted, which tells the two hands apart.
        self._repaying = {
            name
            for name, pet in rules.pets.items()
            for step in pet.steps
            if step.effect == "gold" and "sell" in pet.triggers
            if name not in rules.shop_pets + rules.rewards
            if at_level(step.amount, 1) not in range(rules.shop.price - 1)
        }
        self._results: dict[tuple[tuple[Pet, ...], Action], Ways] = {}
        self._stored: dict[tuple[tuple[Pet, ...], Action], bytes] = {}

    def known(self) -> KnownWays:
        """All that has been worked out, for the keeper of the next depth's job to `recall`."""
        for key, ways in self._results.items():
            if key not in self._stored:
                self._stored[key] = msgpack.encode(
                    [
                        (action, [(each, *p.as_integer_ratio()) for each, p in results.items()])
                        for action, results in ways
                    ]
                )
        return [(*key, ways) for key, ways in self._stored.items()]

    def recall(self, known: KnownWays) -> None:
        self._stored = {(pets, action): ways for pets, action, ways in known}

    def opening_hand(self) -> Hand:
        return Hand(Team(), self.rules.shop.gold)

    def _result(self, pets: tuple[Pet, ...], action: Action, die: Die) -> Result:
        self._board.die = die
        result = perform(pets, action, self._book, self._board)
        pets = tuple(sorted(result.pets))
        for pet in pets if len(pets) > 1 else ():
            if "alone_in_shop" in self.rules.pets[pet.species].only:
                raise SapsimError(
                    f"{self.rules.name} can build '{Team(pets)}', but {pet.species}'s ability is "
                    f"missing there: {LIMITS['alone_in_shop']}"
                )
        is_counted = "summon" in self.counted or self._repaying & {pet.species for pet in pets}
        summons = result.summons if is_counted else 0
        return Result(pets, result.gold, result.free_rolls, summons, *result[4:])

    def _ways(self, pets: tuple[Pet, ...], plain: Action) -> Ways:
        """The different ways to take an action (which order, which toy), and their results."""
        if (pets, plain) in self._results:
            return self._results[pets, plain]
        if stored := self._stored.get((pets, plain)):
            self._results[pets, plain] = [
                (action, {result: Fraction(*ratio) for result, *ratio in results})
                for action, results in _STORED_WAYS.decode(stored)
            ]
            return self._results[pets, plain]

        def results(action: Action) -> dict[Result, Fraction]:
            return distribution(lambda die: self._result(pets, action, die))

        self._board.looked = self._board.stepped = False
        ways = [(plain, results(plain))]
        names = {name for pet in pets for name in (pet.species, pet.perk)}
        names.add(plain.offer.name if plain.offer else "")
        events = {event for name in names for event in self._hear_by_place.get(name, ())}
        if self._board.looked or (events if self._board.stepped else events & _WITHOUT_A_STEP):
            places = range(len(pets) + 1) if plain.verb == "buy" else (plain.place,)
            for order in permutations(range(len(pets))):
                for place in places:
                    action = plain._replace(order=order, place=place)
                    if (found := results(action)) not in (known for _, known in ways):
                        ways.append((action, found))
        if any(result.offers_toy for _, found in ways for result in found):
            ways = [
                (way._replace(toy=toy), found) for way, found in ways for toy in self.rules.toys
            ]
        self._results[pets, plain] = ways
        return ways

    def _after(self, hand: Hand, action: Action, result: Result) -> Hand:
        old = hand.team
        summons = min(old.summons + result.summons, MAX_STAT)
        team = Team(result.pets, action.toy or old.toy, old.rolls, summons)
        return Hand(team, hand.gold + result.gold, hand.free_rolls + result.free_rolls)

    def options(
        self, hand: Hand, offers: Iterable[Offer]
    ) -> Iterator[tuple[Action, list[tuple[Hand, tuple[Change, ...], Fraction]]]]:
        """Each action but rolling and ending, with the hands and shelf changes it can bring."""
        for plain in legal_actions(hand, offers):
            for action, results in self._ways(hand.team.pets, plain):
                yield (
                    action,
                    [
                        (self._after(hand, action, result), result.changes, chance)
                        for result, chance in results.items()
                    ],
                )

    def rolled(self, hand: Hand) -> Hand | None:
        """The hand after a roll, if it can pay for one."""
        team = hand.team._replace(pets=tuple(sorted(hand.team.pets)))
        if "roll" in self.counted:
            team = team._replace(rolls=min(team.rolls + 1, MAX_ROLLS_COUNTED))
        if hand.free_rolls:
            return Hand(team, hand.gold, hand.free_rolls - 1)
        price = self.rules.shop.roll_price
        return Hand(team, hand.gold - price) if hand.gold >= price else None

    def act(self, hand: Hand, shelf: Shelf, action: Action, die: Die) -> tuple[Hand, Shelf]:
        """Take one legal action other than `end`, with any die."""
        if action.verb == "roll":
            after = self.rolled(hand)
            assert after, "a roll that cannot be paid for"
            return after, refilled(action.kept, self.rules, die)
        result = self._result(hand.team.pets, action, die)
        return self._after(hand, action, result), changed(shelf, result.changes, self.rules, die)
