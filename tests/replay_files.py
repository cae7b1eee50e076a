"""Write replays in the game's format, from teams in our notation."""

import json
import random

import numpy as np

from sapsim.evaluate.many import find_many_odds
from sapsim.formats.notation import read_battle_team
from sapsim.formats.pairs import Pairs
from sapsim.replays.packs import all_pets
from sapsim.rules.ids import ids
from sapsim.rules.patches import load_rules
from sapsim.rules.whole_runs import tier_foods, tier_pets

USER = {"Id": "5d1e0c52-aaaa-4bbb-8ccc-000000000001", "DisplayName": "Wilhelmina"}
RIVAL = {"Id": "5d1e0c52-aaaa-4bbb-8ccc-000000000002", "DisplayName": "Bartholomew"}
PRIVATE = [*USER.values(), *RIVAL.values()]
OUTCOMES = {"win": 1, "loss": 2, "draw": 3}
MIRRORED = {"win": "loss", "loss": "win", "draw": "draw"}


def number(section, name):
    return next(n for n, known in getattr(ids(), section).items() if known == name)


def without_zeros(**keys):
    return {key: value for key, value in keys.items() if value}


def item(pet):
    stats = {"At": {"Perm": pet.attack}, "Hp": {"Perm": pet.health}}
    perk = {"Perk": number("perks", pet.perk)} if pet.perk else {}
    return without_zeros(Enu=number("pets", pet.species), Lvl=pet.level, Exp=pet.xp) | stats | perk


def board(text, turn=1, pack="turtle", deck=(), foods=(), **more):
    team, slots = read_battle_team(text, all_pets("0.45")), [None] * 5
    for place, pet in zip(team.places, team.pets, strict=True):
        slots[4 - place] = item(pet)
    listed = deck and {"Title": USER["DisplayName"], "Minions": [number("pets", n) for n in deck]}
    bought = [number("foods", name) for name in foods]
    listed = listed and listed | {"Spells": bought}
    keys = without_zeros(Tur=turn, Pack=number("packs", pack), Deck=listed, SpPl=bought)
    return {"Mins": {"Items": slots}, "Adj": USER["DisplayName"]} | keys | more


def replay(battles, version=45, mirrored=False):
    """Each battle is (board, board, result, seed). `mirrored` gives the opponent's file."""
    user, rival = (RIVAL, USER) if mirrored else (USER, RIVAL)
    actions = []
    for ours, theirs, result, seed in battles:
        if mirrored:
            ours, theirs, result = theirs, ours, MIRRORED[result]
        battle = {"Seed": seed, "Outcome": OUTCOMES[result], "User": user, "Opponent": rival}
        battle |= {"UserBoard": ours, "OpponentBoard": theirs}
        actions.append({"Type": 11, "Request": json.dumps({"Version": version}), "Battle": None})
        actions.append({"Type": 0, "Request": None, "Battle": json.dumps(battle)})
    return {"UserId": user["Id"], "UserName": user["DisplayName"], "Mode": 0, "Actions": actions}


def pack_json(title="My Week", lacking=(), **swaps):
    """As the game copies a pack: Turtle's list, with some pets or foods in place of others."""
    rules = load_rules("0.48", "turtle", whole=True)
    lists = {"Minions": ("pets", tier_pets(rules)), "Spells": ("foods", tier_foods(rules))}
    swaps = {old.replace("_", "-"): new for old, new in swaps.items()}
    content = {
        key: [number(section, swaps.get(n, n)) for tier in tiers for n in tier if n not in lacking]
        for key, (section, tiers) in lists.items()
    }
    return {"Title": title, "Minion": 0} | content


def write_replay(path, battles, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(replay(battles, **options)))
    return path


def played(count, pets, changes=None, turn=2, pack="turtle"):
    """Battles of random teams, each with a result drawn under 0.45 with these changes."""
    rules, draw = load_rules("0.45", pack, "planted", changes, whole=True), random.Random(1)
    texts = [", ".join(draw.choices(pets, k=3)) for _ in range(2 * count)]
    teams, firsts = [read_battle_team(text, rules) for text in texts], 2 * np.arange(count)
    pairs = Pairs(teams, [rules] * len(teams), firsts, firsts + 1, np.full(count, turn))
    odds = find_many_odds(pairs)
    chances = zip(odds.win, odds.loss, odds.draw, strict=True)
    results = [draw.choices(list(OUTCOMES), each)[0] for each in chances]
    boards = [board(text, turn, pack) for text in texts]
    return list(zip(boards[::2], boards[1::2], results, range(count), strict=True))
