"""A formula in words: `1 + attack / 10` is "1 + its attack ÷ 10"."""

from sapsim.rules.formulas import Node, parse

# A pet, and whose its measures are.
PETS = {
    "self": ("it", "its"),
    "it": ("that pet", "that pet's"),
    "subject": ("the pet behind the trigger", "the triggering pet's"),
    "other": ("the other pet involved", "the other involved pet's"),
    "target": ("the target", "the target's"),
    "pet": ("each", "each one's"),
}

# Each is said of `{who}`, or as `{whose}`. A second text is the denial of a yes or no.
PET_MEASURES = {
    **{
        name: (f"{{whose}} {name}",)
        for name in ("attack", "health", "level", "mana", "tier", "place", "species", "tally")
    },
    "price": ("{whose} price",),
    "kept": (
        "{who} was frozen through the last roll",
        "{who} was not frozen through the last roll",
    ),
    "boosted": ("{who} has had a roll's bonus", "{who} has had no roll's bonus this turn"),
    "learned": ("{who} is already learned", "{who} is not yet learned"),
    "fainted": ("{who} fainted in the last battle", "{who} outlived the last battle"),
    "frozen": ("{who} is frozen", "{who} is not frozen"),
    "xp": ("{whose} experience",),
    "used": ("{whose} uses so far",),
    "alive": ("{who} has not fainted", "{who} has fainted"),
    "perk": ("{whose} perk",),
    "ailment": ("{whose} ailment",),
    "perk_tier": ("the tier of {whose} perk",),
    "strength": ("the strength of {whose} perk",),
    **{
        f"{name}_ability": (f"{{who}} has {an} {kind} ability", f"{{who}} has no {kind} ability")
        for name, an, kind in (
            ("faint", "a", "faint"),
            ("start", "a", "start-of-battle"),
            ("sell", "a", "sell"),
            ("buy", "a", "buy"),
            ("start_turn", "a", "start-of-turn"),
            ("end_turn", "an", "end-of-turn"),
        )
    },
    "is_self": ("{who} is this pet", "{who} is not this pet"),
    "is_it": ("{who} is that pet", "{who} is not that pet"),
    "is_enemy": ("{who} is an enemy", "{who} is no enemy"),
    "ahead": ("the places by which {who} is ahead",),
    "distance": ("{whose} distance",),
    "hurts": ("the times that {who} was hurt",),
    "attacks": ("{whose} attacks so far",),
    "jumps": ("{whose} jumps so far",),
    "battles": ("the battles that {who} has fought",),
    "eaten": ("the foods that {who} ate this turn",),
    "ailments": ("the ailments that {who} has gained",),
    "hits": ("the hits that {who} has dealt",),
    "value": ("{whose} added sale value",),
}

TEAM_MEASURES = {
    "level": ("its level",),
    "turn": ("the turn",),
    "shop_tier": ("the shop's tier",),
    "rolls": ("this turn's rolls",),
    "summons": ("this turn's summons",),
    "lost": ("the last battle was lost", "the last battle was not lost"),
    "trumpets": ("the team's trumpets",),
    "toy": ("the tier of the team's toy",),
    "toy_level": ("the level of the team's toy",),
    "room": ("a place is free", "no place is free"),
    "front_empty": ("the front place is still empty", "the front place is held"),
    "starting": ("the battle is starting", "the battle is not starting"),
    "in_battle": ("this is in battle", "this is in the shop"),
    "result": ("what the last step came to",),
    "face": ("the die's face",),
    "gold": ("the gold that is left",),
    "lives": ("the lives that are left",),
    "bought": ("how many of this food were bought before",),
    "spent": ("the gold spent this turn",),
    "transforms": ("this turn's transformations",),
    "sold": ("the level-3 pets sold",),
    "blows": ("the team's attacks so far",),
    "team_tally": ("the team's tally",),
    "damage": ("that damage",),
    "by_jump": ("it was a jump attack", "it was no jump attack"),
    "reached": ("the level reached",),
    "sold_health": ("the health of the pet that is sold",),
    "meal": ("the food",),
}

# How a measure reads where only a yes or a no is asked of it.
_HAVING = {
    "perk": ("{who} has a perk", "{who} has no perk"),
    "ailment": ("{who} has an ailment", "{who} has no ailment"),
    "toy": ("the team has a toy", "the team has no toy"),
    "trumpets": ("the team has trumpets", "the team has no trumpets"),
    "result": ("the last step did something", "the last step did nothing"),
    "jumps": ("{who} has jumped", "{who} has not jumped"),
}
_GROUPS = {"allies": "the team's pets", "everyone": "all pets", "line": "the team's pets"}
_GROUPS |= {"shop_pets": "the shop's pets", "shop_foods": "the shop's foods"}
_FOLDS = {
    "count": "the number of {} where {}",
    "sum": "the sum, over {}, of {}",
    "most": "the highest, among {}, of {}",
    "kinds": "the number of different values, among {}, of {}",
}
# Each with how tightly it binds.
_JOINTS = {
    **{"or": ("or", 1), "and": ("and", 2), "equal": ("is", 3), "unequal": ("is not", 3)},
    **{"below": ("is below", 3), "at_most": ("is at most", 3), "above": ("is above", 3)},
    **{"at_least": ("is at least", 3), "add": ("+", 4), "subtract": ("-", 4)},
    **{"multiply": ("x", 5), "divide": ("÷", 5), "remainder": ("modulo", 5)},
}


def title(name: str) -> str:
    return name.replace("-", " ").title()


def _measure(node: Node, texts: tuple[str, ...], denied: bool = False) -> str:
    who, whose = PETS[node.whose or "self"]
    return texts[denied].format(who=who, whose=whose)


def _test(node: Node, binding: int = 0, denied: bool = False) -> str:
    """A part that stands for a yes or a no."""
    if node.what == "not":
        return _test(node.parts[0], binding, not denied)
    if node.what in ("pet", "team"):
        texts = _HAVING.get(node.word) or (PET_MEASURES | TEAM_MEASURES)[node.word]
        if len(texts) == 2:
            return _measure(node, texts, denied)
    if node.what == "in" or _JOINTS.get(node.what, ("", 4))[1] <= 3:
        return f"not ({_words(node)})" if denied else _words(node, binding)
    return f"{_words(node, 4)} is {'' if denied else 'not '}0"


def _words(node: Node, binding: int = 0) -> str:
    """In brackets if it binds less tightly than `binding`."""
    what, parts, own = node.what, node.parts, 0
    if what in ("number", "name"):
        return title(node.word) if node.word else str(node.number)
    if what in ("pet", "team", "constant"):
        texts = (PET_MEASURES if what == "pet" else TEAM_MEASURES)[node.word]
        return _measure(node, texts) if len(texts) == 1 else f"(1 if {_measure(node, texts)})"
    if what == "subtract" and parts[0] == Node("number"):
        return f"-{_words(parts[1], 6)}"
    if what in ("equal", "unequal") and all(part.word == "is_enemy" for part in parts):
        one, other = (PETS[part.whose or "self"][0] for part in parts)
        text, own = f"{one} is {'not ' * (what == 'unequal')}on the side of {other}", 3
    elif what in _JOINTS:
        joint, own = _JOINTS[what]
        say = _test if own <= 2 else _words
        text = f"{say(parts[0], own)} {joint} {say(parts[1], own + 1)}"
    elif what in _FOLDS:
        group = _GROUPS.get(node.whose, node.whose)
        text = _FOLDS[what].format(group, (_test if what == "count" else _words)(parts[0]))
        text = text.removesuffix(" where 1 is not 0")
    elif what == "if":
        text = f"{_words(parts[1], 1)} if {_test(parts[0], 1)}, or else {_words(parts[2])}"
    elif what == "not":
        text = f"1 if {_test(node)}"
    elif what == "in":
        text, own = f"{_words(parts[0], 4)} is in the pool {node.word}", 3
    elif what == "size":
        text = f"the number of pets in the pool {node.word}"
    elif what == "random":
        text = f"a random number below {_words(parts[0], 6)}"
    else:
        size = "lesser" if what == "min" else "greater"
        text = f"the {size} of {_words(parts[0], 4)} and {_words(parts[1], 4)}"
    return f"({text})" if own < binding else text


def number_words(formula: str) -> str:
    return _words(parse(formula))


def condition_words(formula: str) -> str:
    return _test(parse(formula))
