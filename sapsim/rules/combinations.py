"""Words that each have a meaning, but that the game would not carry out together."""

from sapsim.errors import SapsimError
from sapsim.rules import formulas
from sapsim.rules import vocabulary as words
from sapsim.rules.model import Ability, Carrier, Food, Rules, Step, all_levels, per_level_values

Problems = dict[str, object]  # each with whether it is there

_FOR_BATTLE = ("jump", "trumpets", "spend_trumpets", "call_retriever", "team_tally", "mend_toy")
_OF_A_TOY = (
    *("start_turn", "roll", "gold_spent", "food_bought", "stat_food_bought", "end_turn"),
    *("before_battle", "start", "empty_front", "breaks"),
)
_BY_PLACE = ("nearest_ahead", "nearest_behind", "nearby", "opposite")


def _reads(step: Step) -> set[tuple[str, str]]:
    """Each measure of its formulas, after the pet that it is of."""
    texts = [*step.formulas, *filter(None, [step.multiplier])]
    trees = (formulas.parse(text, checked=True) for text in texts)
    return {(node.whose, node.word) for tree in trees for node in formulas.walk(tree)}


def _is_negated(node: formulas.Node) -> bool:
    """As are `-2` and `-level * 2`."""
    if node.what in ("multiply", "divide"):
        return _is_negated(node.parts[0]) != _is_negated(node.parts[1])
    return node.what == "subtract" and node.parts[0] == formulas.Node("number")


def _of_step(step: Step, in_shop: bool) -> Problems:
    """`in_shop` is for a step that can never be carried out in a battle."""
    effect, (group, pick) = step.effect, words.TARGETS[step.target]
    stats = (*all_levels(step.attack), *all_levels(step.health))
    is_loss = any(_is_negated(formulas.parse(str(value), checked=True)) for value in stats if value)
    lasts = step.temporary or step.permanent or group in ("all_shop_pets", "later_shop_pets")
    has_size = step.amount or any(stats) or {"attack", "amount"} & {*words.EFFECTS[effect].needs}
    return {
        "there is no enemy in the shop": in_shop and "enemy" in (group, step.place[:5]),
        f"'{effect}' works only in battle": in_shop and effect in _FOR_BATTLE,
        "a loss cannot be 'temporary' or 'permanent', or reach later shops": is_loss and lasts,
        "a 'permanent' perk cannot have a 'strength'": step.permanent and step.strength,
        "this step has no size for 'per' to multiply": step.per
        and (effect == "jump" or not has_size),
        "what is drawn with 'choices' takes no stats, 'level' or 'at_least'": step.choices
        and (any(stats) or step.level or step.at_least),
        "'choices' are for one target": step.choices
        and (step.count != 1 or (pick == "all" and group in ("friend", "ally")))
        and effect == "transform",
        "in the shop, only an offer can be swallowed": in_shop
        and effect == "swallow"
        and not step.on_offers,
        "a step on the offers takes no 'level', 'at_least' or 'becomes'": step.on_offers
        and effect != "buff"
        and (step.level or step.at_least or step.becomes),
        "a stocked food takes no stats": effect == "stock" and step.food and any(stats),
        "the 'where' of 'stock' cannot read stats": effect == "stock"
        and _reads(step) & {("target", "attack"), ("target", "health")},
        "a food on offer has no 'species'": group == "shop_foods"
        and ("target", "species") in _reads(step),
        "'activate' takes no 'level' for the start of the battle": effect == "activate"
        and step.level
        and step.fires == "start",
    }


def _of_ability(section: str, ability: Ability) -> Problems:
    triggers, steps = set(ability.triggers), ability.steps
    events = {words.TRIGGERS[name].event for name in triggers}
    own = {name for name in triggers if words.TRIGGERS[name].who == "self"}
    read = set[tuple[str, str]]().union(*map(_reads, steps))
    effects = {step.effect for step in steps}
    sold = {("subject", "health"), *[("self", "health")] * ("sell" in own)}
    aims = [words.TARGETS[step.target] for step in steps if words.EFFECTS[step.effect].aimed]
    return {
        "'every' counts within one turn, so it would never fire": ability.every > 1
        and triggers <= {"start_turn", "end_turn"},
        "'once_each' is only for a battle": ability.once_each and triggers & words.SHOP_TRIGGERS,
        "a sold pet has left, and is not 'alive'": ability.alive and triggers == {"sell"},
        "a sold pet has left: read its 'sold_health'": events == {"sell"} and read & sold,
        "'choices' cannot be repeated": ability.repeats != 1 and any(s.choices for s in steps),
        "only a toy 'breaks': a pet hears 'toy_breaks'": "breaks" in triggers and section != "toys",
        f"a toy's own triggers are {', '.join(_OF_A_TOY)}": section == "toys"
        and own - {*_OF_A_TOY},
        "a toy is no pet and has no place: give another 'target'": section == "toys"
        and any(group == "self" or pick in _BY_PLACE for group, pick in aims),
        "'boost_food' needs the trigger stat_food_bought": "boost_food" in effects
        and events != {"buy_stat_food"},
        "'extra_reward' needs a trigger like level_up": "extra_reward" in effects
        and events != {"level_up"},
    }


def _of_food(food: Food) -> Problems:
    read = set[tuple[str, str]]().union(*map(_reads, food.steps))
    aims = [words.TARGETS[step.target] for step in food.steps if words.EFFECTS[step.effect].aimed]
    by_level = any(len({*each}) > 1 for step in food.steps for each in per_level_values(step))
    of_event = {whose for whose, _ in read} | {group for group, _ in aims}
    return {
        "a food has no level: read 'self.level'": by_level or ("", "level") in read,
        "a food has no event to read": of_event & {"subject", "other"}
        or {word for _, word in read}.intersection(words.EVENT_MEASURES),
        "a 'shared' food has no eater: aim it at 'allies' or the like": food.shared
        and any(group in ("self", "friend") or pick in _BY_PLACE for group, pick in aims),
    }


def _of_carrier(entry: Carrier) -> Problems:
    strike, guard = getattr(entry, "strike", None), entry.guard
    return {
        "'one_in' is only the chance of 'multiplies'": strike
        and strike.one_in > 1
        and not strike.multiplies,
        "only attacks can 'splash'": strike and strike.splash and strike.of == "abilities",
        "a perk that 'blocks' is used up at once": guard
        and guard.blocks
        and guard.uses > 1
        and not (guard.amount or guard.whole or guard.halves or guard.spares),
    }


def check_combinations(section: str, entry: Carrier | Food, place: str) -> None:
    """Of an entry whose words are all known."""
    if isinstance(entry, Food):
        found = [_of_food(entry), *(_of_step(step, True) for step in entry.steps)]
    else:
        found = [_of_carrier(entry)]
        for ability in entry.abilities:
            in_shop = words.SHOP_TRIGGERS.issuperset(ability.triggers)
            found += [_of_ability(section, ability), *(_of_step(s, in_shop) for s in ability.steps)]
    for problem in (problem for each in found for problem, is_there in each.items() if is_there):
        raise SapsimError(f"{place}: {problem}")


def check_shared(rules: Rules) -> None:
    """The game has one pet for all trumpets, and one for all copies."""
    steps = [(name, step) for name, entry in rules.carriers() for step in entry.steps]
    called = {str(step.pet): name for name, step in steps if step.effect == "trumpets"}
    if len(called) > 1:
        raise SapsimError(
            f"{rules.name}: the trumpets of {' and '.join(called.values())} summon different pets, "
            "and all must summon the same"
        )
    copiers = sorted({name for name, step in steps if step.effect == "copy_ahead"})
    if len(copiers) > 1 or not all(n in rules.pets and rules.pets[n].copies for n in copiers):
        raise SapsimError(
            f"{rules.name}: only one pet can 'copy_ahead', and it must have 'copies'. "
            f"These do so: {', '.join(copiers)}."
        )
