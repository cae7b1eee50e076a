"""Every pet, food, perk and toy in the shop of a whole run, interpreted.

The cases in shop_cases/ were worked out by a model from the card texts of patch 0.48, and not from
the rule files. Turtle's are in `run_cases`, and those of turn 1 in `ability_cases`.

A case is "position > action; action > result". Several results are joined by `or`: each must come
up, and no other. The shop is Turtle's, and `x` is a 1/1 of tier 1 with no ability.

A position is a team, and then any of `| shop ...`, `| gold N`, `| turn N`, `| lives N`,
`| free-rolls N`, `| bonus A/H` and `| EXTRAS`, each as a player types it. It starts on turn 1 with
10 gold and an empty shop. In a shop, `full` is frozen offers that leave turn 2 nothing to roll.

A result is written likewise, and its team may be `same`. Its shop, gold and toy-turns are compared
only if they are written. `| has ...` asks only that some offers be in the shop. The order of the
offers, empty places and the counts that abilities keep are not compared. `<pet 2>`, `<food 1-3>`,
`<perk 3>`, `<perk-food 5-6>` and `<can>` stand for any such name, of those tiers. `fish+1/2` has
that much more than its own stats.

The actions are a player's, and what they buy is first put on offer for 3 gold unless it is there.
There are also `pill N`; `choose first`; `end`, which stops before the battle; `next`, which goes on
to the next turn; and `fight TEAM`, which does so by way of a battle.
"""

import re
from collections import Counter
from functools import cache
from itertools import product
from pathlib import Path

import pytest
import run_cases
import yaml
from ability_cases import SHOPPING

import sapsim
from sapsim.formats.actions import read_action
from sapsim.formats.notation import read_battle_team
from sapsim.formats.positions import PositionText, position_text, read_offers, read_position
from sapsim.game.dice import RandomDie
from sapsim.game.run import course, play
from sapsim.game.run.book import book_for
from sapsim.game.run.state import Game
from sapsim.rules.patches import load_rules
from sapsim.rules.vocabulary import SHOP_TRIGGERS, TRIGGERS
from sapsim.rules.whole_runs import mixed_for_runs

WITHOUT_CARD = {"chocolate-milk", "better-chocolate-milk", "best-chocolate-milk"}

FULL = "frozen x, frozen x, frozen x, frozen apple"
FIELDS = {
    **{name: name for name in ("shop", "gold", "turn", "lives")},
    **{"has": "shop", "free-rolls": "free_rolls", "bonus": "shop_bonus"},
}
ALWAYS_COMPARED = (
    *("free_rolls", "shop_attack", "shop_health"),
    *("next_gold", "next_rolls", "tier_bonuses"),
)
WILDCARD = re.compile(r"<([a-z-]+)(?: (\d)(?:-(\d))?)?>")
RAISED = re.compile(r"([a-z-]+)\+(\d)/(\d)")
BOUGHT = re.compile(r"(?:buy|feed) ([a-z-]+)")
FEWEST_SEEDS, MOST_SEEDS = 6, 200
# Events of a battle that ordinary shopping brings about too.
SHOP_EVENTS = {
    *("summoned", "transformed", "break", "gain_level", "gain_experience", "gain_mana"),
    *("gain_perk", "gain_ailment", "lose_perk"),
}


def read_cases():
    """(section, name, case). A case under `each` is for many a NAME, with its value as `$`."""
    for path in sorted((Path(__file__).parent / "shop_cases").glob("*.yaml")):
        for section, entries in yaml.safe_load(path.read_text("utf-8")).items():
            for family in entries.pop("each", ()):
                values = {name: name for name in family.get("names", "").split()}
                for name, value in (values | family.get("values", {})).items():
                    yield section, name, family["case"].replace("NAME", name).replace("$", value)
            for name, cases in entries.items():
                for case in [cases] if isinstance(cases, str) else cases:
                    yield section, name, case


CASES = list(read_cases())


@cache
def the_book():
    return book_for(mixed_for_runs(load_rules("0.48", "turtle", whole=True)))


@cache
def the_game():
    return the_book().fill(Game())


def with_stats(raised):
    pet = the_book().rules.pets[raised[1]]
    return f"{raised[1]} {pet.attack + int(raised[2])}/{pet.health + int(raised[3])}"


@cache
def read(text):
    """The position, and the first word of each of its parts."""
    team, *parts = (part.strip() for part in RAISED.sub(with_stats, text).split("|"))
    fields, extras = {"shop": "empty"}, []
    for part in parts:
        word, _, rest = part.partition(" ")
        if word in FIELDS:
            fields[FIELDS[word]] = int(rest) if rest.isdigit() else rest
        else:
            extras.append(part)
    position = PositionText(team=team, extras=", ".join(extras), **fields)
    return read_position(position, the_book().rules), {part.split()[0] for part in parts}


def end_turn(position, verb, opponent):
    book, game = the_book(), the_game()
    run = book.run(position)
    course.end_turn(game, run)
    if verb == "fight":
        course.fight_for(game, run, book.squad(read_battle_team(opponent, book.rules)))
    if verb != "end":
        course.start_turn(game, run)
    book.check(game)
    return book.position(run)


def act(position, text):
    book, game = the_book(), the_game()
    verb, _, rest = text.partition(" ")
    if verb in ("end", "next", "fight"):
        return end_turn(position, verb, rest)
    if verb == "pill":
        text = f"feed sleeping-pill to {rest}"
    elif text == "choose first":
        text = f"choose {position.choice.options[0]}"
    if (bought := BOUGHT.match(text)) and all(o.name != bought[1] for o in position.offers):
        new = read_offers(f"{bought[1]} {1 if verb == 'pill' else 3}g", position, book.rules)
        offers = sorted(position.offers + new, key=lambda offer: offer.is_food)
        position = position._replace(offers=tuple(offers))
    action = read_action(text, position, book.rules)
    if verb == "roll":
        action = action._replace(kept=tuple(offer for offer in position.offers if offer.frozen))
    assert action in play.legal_actions(book, game, position), text
    return play.take(book, game, position, action)


def fits(name, kind, low, high):
    """Whether a wildcard can stand for this name."""
    rules, tiers = the_book().rules, range(int(low or 1), int(high or low or 6) + 1)
    if kind in ("pet", "perk"):
        entry = getattr(rules, f"{kind}s").get(name)
        other = entry and (entry.token if kind == "pet" else entry.ailment)
        return bool(entry) and not other and entry.tier in tiers
    if name not in rules.foods or rules.food_tier(name) not in tiers:
        return False
    perk = rules.perks.get(rules.foods[name].perk)
    return kind == "food" or bool(perk and perk.ailment == (kind == "can"))


def spellings(result, position):
    """The result, with its wildcards filled in every way from the names in the position."""
    names = {name for pet in position.team.pets for name in (pet.species, pet.perk)}
    names |= {offer.name for offer in position.offers}
    names |= {*(position.choice.options if position.choice else ())}
    fitting = ([n for n in sorted(names) if fits(n, *card)] for card in WILDCARD.findall(result))
    return (WILDCARD.sub("{}", result).format(*chosen) for chosen in product(*fitting))


def compared(position, parts):
    team, choice = position.team, position.choice
    pets = [
        pet._replace(used=0, counts=[c for c in pet.counts if c[0] in ("strength", "expires")])
        for pet in team.pets
    ]
    asked = [name.replace("-", "_") for name in sorted(parts & {"gold", "toy-turns"})]
    numbers = [getattr(position, name) for name in (*ALWAYS_COMPARED, *asked)]
    choice = choice and choice._replace(options=sorted(choice.options))
    return pets, team.toy, team.toy and team.toy_level, numbers, choice


def stock(position):
    return Counter(
        offer._replace(choice=bool(offer.choice), boosted=False, kept=False)
        for offer in position.offers
    )


def matches(position, result):
    for text in spellings(result, position):
        wanted, parts = read(text)
        if (
            compared(position, parts) == compared(wanted, parts)
            and stock(position) >= stock(wanted)
            and ("shop" not in parts or stock(position) == stock(wanted))
        ):
            return True
    return False


@pytest.mark.parametrize("case", [pytest.param(case, id=name) for _, name, case in CASES])
def test_a_card_does_what_it_says(case):
    case = re.sub(r"\bx\b", "sloth", re.sub(r"\bfull\b", FULL, case))
    before, actions, after = case.split(" > ")
    results = after.replace("same", before.split("|")[0].strip()).split(" or ")
    unseen, rules = {*results}, the_book().rules
    for seed in range(MOST_SEEDS):
        the_game().board.die = RandomDie(seed)
        position = read(before)[0]
        for action in actions.split("; "):
            position = act(position, action)
        text = position_text(position, rules)
        seen = {result for result in results if matches(position, result)}
        assert seen, f"seed {seed} gives {text}"
        assert seed or read_position(text, rules) == position, f"{text} is not read back"
        unseen -= seen
        if not unseen and seed + 1 >= FEWEST_SEEDS * len(results):
            break
    assert not unseen


def fires_in_shop(trigger):
    event, whose = TRIGGERS[trigger][:2]
    return trigger in SHOP_TRIGGERS or (event in SHOP_EVENTS and whose != "enemy")


def acts_in_shop(entry):
    """Or leaves something behind after a battle."""
    return (
        getattr(entry, "joins", None)
        or any(map(fires_in_shop, entry.triggers))
        or any(
            step.permanent or step.temporary or step.shop_only or step.effect.startswith("next_")
            for step in entry.steps
        )
    )


def test_all_that_acts_in_the_shop_has_a_case():
    rules = load_rules("0.48", "any", whole=True)
    toys = (Path(sapsim.__file__).parent / "data" / "0.46" / "toys.yaml").read_text("utf-8")
    hard_mode = re.findall(r"^  ([a-z-]+):", toys.split("# The toys of hard mode")[1], re.M)
    needed = {("foods", name) for name in rules.foods}
    for section in "pets", "perks", "toys":
        needed |= {(section, n) for n, e in getattr(rules, section).items() if acts_in_shop(e)}
    needed -= {("toys", name) for name in hard_mode}
    needed -= {("pets", "butterfly")}  # a Caterpillar becomes one only in battle

    elsewhere = [*run_cases.PETS, *run_cases.FOODS]
    elsewhere += (case for key, cases in SHOPPING.items() if "0.46" in key for case in cases)
    excused = {case[0] for case in elsewhere} | WITHOUT_CARD
    written = {(section, name) for section, name, _ in CASES}
    missing = sorted(name for _, name in needed - written if name not in excused)
    assert not missing, " ".join(missing)
    assert [entry for entry in written if entry[1] not in getattr(rules, entry[0])] == []


@pytest.mark.parametrize(
    ("team", "actions", "after"),
    [
        ("fish 45/45, fish 12/12 temp9/9", "merge 2 into 1; next", "fish 46/46 xp1"),
        ("pig 4/4 temp3/3", "feed broccoli to 1; next", "pig 1/4"),
        ("flounder counted1", "end", "flounder 2/4 counted1"),
    ],
)
def test_what_lasts_is_kept(team, actions, after):
    position = read(team)[0]
    for action in actions.split("; "):
        position = act(position, action)
    assert str(position.team.pets[0]).removesuffix(" battles1") == after
