"""Play a random run, and write it down as the game would: every action, and the boards between."""

import json
import random

from replay_files import OUTCOMES, USER, number

from sapsim.game import battle, line
from sapsim.game.dice import RandomDie
from sapsim.game.run import actions, course, state
from sapsim.game.run.book import book_for
from sapsim.game.run.state import Game, Run
from sapsim.replays import schema
from sapsim.replays.packs import pack_rules
from sapsim.rules.whole_runs import mixed_for_runs, tier_foods, tier_pets

LIKING = {state.BUY: 6, state.MERGE: 8, state.ROLL: 12, state.SELL: 0.3, state.CHOOSE: 1}
LIKING |= {state.FREEZE: 0.5, state.MOVE: 0.1, state.END: 0.3}


def uni(serial):
    return {"Uni": serial}


class Recorder:
    def __init__(self, pack, seed):
        self.book, self.pack = book_for(mixed_for_runs(pack_rules("0.45", "turtle"))), pack
        self.game, self.run, self.luck = self.book.fill(Game()), Run(), random.Random(seed)
        rules, self.game.board.die = pack_rules("0.45", pack), RandomDie(seed)
        self.book.set_shop(self.game, tier_pets(rules), tier_foods(rules))

    def species(self, kind):
        return number("pets", self.book.codes.names[self.book.codes.table.kinds[kind].species])

    def pet(self, pet):
        bonus, perk = pet.bonus, self.book.codes.names.get(pet.perk)
        return pet.kind and {
            **{"Enu": self.species(pet.kind), "Id": uni(bonus.serial), "Exp": pet.xp},
            "At": {"Perm": pet.attack - bonus.attack, "Temp": bonus.attack},
            "Hp": {"Perm": pet.health - bonus.health, "Temp": bonus.health},
            **{"Perk": perk and number("perks", perk), "PeDr": pet.detail.expires},
            **{"Lvl": line.level(pet), "Mana": pet.mana, "SeV": bonus.value},
        }

    def offer(self, offer):
        item = {"Id": uni(offer.serial), "Pri": offer.price, "Fro": offer.frozen}
        if offer.is_food:
            return item | {"Enu": number("foods", self.book.food_names[offer.kind])}
        linked = [uni(o.serial) for o in self.offers() if o.choice == offer.choice != 0]
        return item | {
            **{"Enu": self.species(offer.kind), "Link": linked, "Exp": offer.xp},
            "At": {"Perm": offer.attack - offer.temp_attack, "Temp": offer.temp_attack},
            "Hp": {"Perm": offer.health - offer.temp_health, "Temp": offer.temp_health},
        }

    def offers(self):
        return [self.run.offers[index] for index in range(self.run.offer_count)]

    def slots(self):
        return [self.run.squad.pets[4 - x] for x in range(5)]

    def board(self):
        run, toy = self.run, self.run.squad.toy
        held = toy.kind and {"Enu": number("toys", self.book.codes.names[toy.kind])}
        held = held and held | {"Lvl": line.level(toy), "Cou": run.toy_turns}
        return {
            "Mins": {"Items": [self.pet(pet) or None for pet in self.slots()]},
            "Rel": {"Items": [None, held or None]},
            "MiSh": [self.offer(offer) for offer in self.offers() if not offer.is_food],
            "SpSh": [self.offer(offer) for offer in self.offers() if offer.is_food],
            "MSBo": [{"At": run.shop_attack, "Hp": run.shop_health}],
            **{"Pack": number("packs", self.pack), "Tur": run.turn, "UNC": run.serial},
            **{"Go": run.gold, "FuGo": run.next_gold, "FrRo": run.free_rolls},
            **{"FuRo": run.next_rolls, "LiMa": run.lives},
        }

    def request(self, action):
        """Its kind, its own keys, and its response."""
        run, verb = self.run, actions.verb_of(action)
        source, target = actions.source_of(action), run.squad.pets[actions.place_of(action)]
        aim = uni(target.bonus.serial)
        if verb in (state.ROLL, state.END):
            return schema.ROLL if verb == state.ROLL else schema.END, {}, {}
        if verb == state.CHOOSE:
            answer = uni(run.choice.serial + run.choice.count + source)
            return schema.CHOOSE, {"ChoiceId": answer if source < run.choice.count else None}, {}
        if verb == state.SELL:
            return schema.SELL, {"Minion": aim}, {}
        if verb == state.MERGE:
            left = uni(run.squad.pets[source].bonus.serial)
            return schema.MERGE, {"SourceMinionId": left, "TargetMinionId": aim}, {}
        offer = run.offers[source]
        if offer.is_food:
            keys = {"SpellId": uni(offer.serial), "Aim": aim if target.kind else None}
            return schema.FEED, keys, {"Event": {"Event": {"Spell": self.offer(offer)}}}
        if actions.can_join(self.game.board, target, offer.kind, offer.xp):
            return schema.MERGE, {"SourceMinionId": uni(offer.serial), "TargetMinionId": aim}, {}
        point = {"x": 4 - actions.place_of(action)}
        return schema.BUY, {"MinionId": uni(offer.serial), "Point": point}, {}

    def changes(self):
        pets = enumerate(self.slots())
        return {
            "BoardOrders": [
                {"MinionId": uni(p.bonus.serial), "Point": {"x": x}} for x, p in pets if p.kind
            ],
            "BoardFreezes": [{"ItemId": uni(o.serial), "Freeze": o.frozen} for o in self.offers()],
        }

    def shop(self):
        yield {"Type": schema.START, "Request": json.dumps({"Version": 45})}
        legal, action = [False] * state.ACTIONS, None
        while action != state.END:
            actions.mark_legal(self.game, self.run, legal)
            numbers = [n for n in range(state.ACTIONS) if legal[n]]
            (action,) = self.luck.choices(numbers, [LIKING[actions.verb_of(n)] for n in numbers])
            if actions.verb_of(action) not in (state.MOVE, state.FREEZE):
                kind, keys, response = self.request(action)
                request = json.dumps(keys | {"Data": self.changes()})
                yield {"Type": kind, "Request": request, "Response": json.dumps(response)}
            if action != state.END:
                actions.take(self.game, self.run, action)
        course.end_turn(self.game, self.run)

    def replay(self, turns):
        """Every battle is a draw against the team itself."""
        course.begin(self.game, self.run)
        first, logged = self.board() | {"Tur": 0}, []
        for _ in range(turns):
            logged += self.shop()
            board = self.board()
            fought = {"UserBoard": board, "OpponentBoard": board, "Outcome": OUTCOMES["draw"]}
            logged.append({"Battle": json.dumps(fought), "Build": json.dumps({"Bor": board})})
            course.count_result(self.game, self.run, battle.DRAW)
        return {
            "UserName": USER["DisplayName"],
            "GenesisBuildModel": {"Bor": first},
            "Actions": logged,
        }
