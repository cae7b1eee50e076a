"""A position as a player types it, and back: a shop, a team and some numbers."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from sapsim.errors import SapsimError, unknown
from sapsim.formats.extras import extras_text, read_extras
from sapsim.formats.notation import read_battle_team, read_pet
from sapsim.formats.spelling import (
    SEPARATOR,
    find_name,
    homes,
    is_of_later_turn,
    not_found,
    split_items,
    tidy,
)
from sapsim.game.position import Offer, Position
from sapsim.game.run.state import LAST_TURN, LIVES, TROPHIES
from sapsim.game.shop.offers import tier_on
from sapsim.game.state import MAX_OFFERS, MAX_PURSE
from sapsim.rules import formulas
from sapsim.rules.model import FOOD_TIERS, MAX_STAT, Carrier, Rules, all_levels, size_at
from sapsim.rules.whole_runs import tier_foods, tier_pets

_FROZEN = re.compile(r"[(\[]?(?:\bfrozen\b(?!-)|[\u2744\U0001f9ca])[)\]]?")
_LINKED = re.compile(r"[(\[]?\b(un)?linked(?:-(\d))?\b[)\]]?")
_FLAGS = re.compile(r"\b(boosted|kept)\b")
_PRICE = re.compile(r"[(\[]?\b(?:free|(\d{1,9}) *g(?:old(?![ -]*fish))?)\b[)\]]?")
_MARK = r"(?:frozen|boosted|kept|(?:un)?linked(?:-\d)?|\d+g)"
_LONE_MARKS = re.compile(rf"(?<![^,])((?:{_MARK} ?)+),")
_MARK_BETWEEN = re.compile(rf"(?:\s|{_MARK})*+.+\b{_MARK}\s*[\u2190-\U0010ffff]")  # before an emoji
_BONUS = re.compile(r"\s*\+?(\d{1,9})(?:/\+?(\d{1,9}))?\s*")
_RANGES = {
    **{"turn": (1, LAST_TURN), "gold": (0, MAX_PURSE), "free_rolls": (0, MAX_PURSE)},
    **{"lives": (1, LIVES), "trophies": (0, TROPHIES - 1)},
}


class PositionText(NamedTuple):
    """What is left out is as on a run's first turn. Without a shop, the gold is spent."""

    shop: str | None = None
    team: str = ""
    gold: int | None = None
    free_rolls: int | None = None
    turn: int | None = None
    lives: int | None = None
    trophies: int | None = None
    shop_bonus: int | str | None = None  # for both stats of the pets on offer, or like `1/2`
    extras: str | None = None  # see `sapsim.formats.extras`


def _number(value: object, name: str, low: int, high: int) -> int:
    if not isinstance(value, int) or not low <= value <= high:
        raise SapsimError(f"{name} must be a whole number from {low} to {high}, not {value!r}")
    return value


def _stocked(carriers: Iterable[Carrier]) -> dict[str, int]:
    """The first price at which these stock each food."""
    prices: dict[str, int] = {}
    for step in (step for entry in carriers for step in entry.steps):
        for level, name in enumerate(all_levels(step.food), start=1):
            price = formulas.constant(size_at(step.amount, level), level, 0)
            if name and price is not None and price >= 0:
                prices.setdefault(name, price)
    return prices


@lru_cache(maxsize=16)
def _food_prices(rules: Rules) -> dict[str, int]:
    """As the pack sells it or its pets and toys stock it, or else as any shop or ability does."""

    def sold(tiers: Iterable[Iterable[str]]) -> dict[str, int]:
        names = (name for tier in tiers for name in tier if name in rules.foods)
        return {name: rules.foods[name].price or rules.shop.price for name in names}

    own: list[Carrier] = [
        rules.pets[n] for tier in tier_pets(rules) for n in tier if n in rules.pets
    ]
    giving = [step for pet in own for step in pet.steps if step.effect in ("toy", "choose_toy")]
    toys = (name for step in giving for name in rules.drawn(step, 1))
    own += [rules.toys[name] for name in toys if name in rules.toys]
    anywhere = sold(rules.pools.get(pool, ()) for pool in FOOD_TIERS)
    by_any = _stocked(entry for _, entry in rules.carriers())
    return by_any | anywhere | _stocked(own) | sold(tier_foods(rules))


def usual_offer(name: str, is_food: bool, position: Position, rules: Rules) -> Offer:
    if is_food:
        return Offer(True, name, _food_prices(rules).get(name, 0))
    pet = rules.pets[name]
    _, attack, health = next((b for b in position.tier_bonuses if b[0] == pet.tier), (0, 0, 0))
    attack = min(pet.attack + position.shop_attack + attack, MAX_STAT)
    health = min(pet.health + position.shop_health + health, MAX_STAT)
    return Offer(False, name, rules.shop.price, attack, health)


def offer_text(offer: Offer, position: Position, rules: Rules) -> str:
    """Its name, with its stats and its price unless they are the usual ones."""
    usual, text = usual_offer(offer.name, offer.is_food, position, rules), offer.name
    is_temporary = offer.temp_attack or offer.temp_health
    if (offer.attack, offer.health) != (usual.attack, usual.health) or is_temporary or offer.xp:
        text += f" {offer.attack}/{offer.health}"
    text += f" xp{offer.xp}" * bool(offer.xp)
    text += f" temp{offer.temp_attack}/{offer.temp_health}" * bool(is_temporary)
    if offer.price != usual.price:
        text = f"{text} {offer.price}g" if offer.price else f"free {text}"
    return text


def marked_text(offer: Offer, position: Position, rules: Rules) -> str:
    """Choices are numbered only if one of them is among more than two pets."""
    sizes = Counter(other.choice for other in position.offers if other.choice)
    linked = f"linked-{offer.choice}" if max(sizes.values(), default=0) > 2 else "linked"
    marks = {"frozen": offer.frozen, linked: offer.choice, "boosted": offer.boosted}
    marks["kept"] = offer.kept
    return " ".join([*filter(marks.get, marks), offer_text(offer, position, rules)])


def _is_above_tier(offer: Offer, position: Position, rules: Rules) -> bool:
    return not offer.is_food and rules.pets[offer.name].tier > tier_on(position.turn)


def shop_texts(position: Position, rules: Rules) -> list[str]:
    """Of each offer, as it is written in a shop."""
    offers = position.offers
    high = [offer for offer in offers if _is_above_tier(offer, position, rules)]
    misleads = len(high) > 1 and not any(offer.choice for offer in offers)
    return [
        "unlinked " * (misleads and offer in high) + marked_text(offer, position, rules)
        for offer in offers
    ]


def drawn_text(offer: Offer, position: Position, rules: Rules) -> str:
    """It reads back rightly, whatever else is drawn."""
    misleads = not offer.choice and _is_above_tier(offer, position, rules)
    return "unlinked " * misleads + marked_text(offer, position, rules)


def trophies_text(count: int) -> str:
    return "1 trophy" if count == 1 else f"{count} trophies"


def position_text(position: Position, rules: Rules) -> PositionText:
    attack, health = position.shop_attack, position.shop_health
    return PositionText(
        shop=", ".join(shop_texts(position, rules)) or "empty",
        team=str(position.team),
        shop_bonus=attack if attack == health else f"{attack}/{health}",
        extras=extras_text(position),
        **{name: getattr(position, name) for name in _RANGES},
    )


def _read_offer(text: str, position: Position, rules: Rules) -> Offer:
    price, linked, frozen = (pattern.search(text) for pattern in (_PRICE, _LINKED, _FROZEN))
    plain = " ".join(_PRICE.sub(" ", _LINKED.sub(" ", _FROZEN.sub(" ", text))).split())
    flags: dict[str, Any] = dict.fromkeys(_FLAGS.findall(plain), True)
    plain = _FLAGS.sub("", plain).strip()
    name = re.sub(r"\b(?:xp|temp)(?=\d)|[\d/()]", " ", plain).strip()
    if food := find_name(plain, rules.foods):
        offer = usual_offer(food, True, position, rules)
    elif not name:
        raise SapsimError(f"'{text}' names no offer: write it like 'frozen ant' or 'apple 2g'")
    elif food := find_name(name, rules.foods):
        raise SapsimError(f"'{text}': write a price like '{food} 2g', and copies like '2x {food}'")
    elif not any(find_name(part, rules.pets) for part in (name, *name.split())):
        for section in "pets", "foods":
            if is_of_later_turn(name, section, rules) or homes(name, section, rules):
                raise not_found(name, section, rules, "shop")
        sold = [*(pet for tier in tier_pets(rules) for pet in tier), *rules.foods]
        raise unknown("pet or food", name, sold, f"{rules.name}'s shop")
    else:
        pet, marks = read_pet(plain, rules)
        if pet.perk or pet.copied or marks - {"stats", "temp", "xp", "level"}:
            raise SapsimError(
                f"'{text}': a pet in the shop may carry stats, like 'ant 2/2', and experience "
                "but no more"
            )
        offer = usual_offer(pet.species, False, position, rules)
        attack, health, base = pet.attack, pet.health, rules.pets[pet.species]
        if "stats" not in marks:  # it has the shop's bonuses too
            attack, health = (
                attack + offer.attack - base.attack,
                health + offer.health - base.health,
            )
        offer = offer._replace(attack=min(attack, MAX_STAT), health=min(health, MAX_STAT))
        offer = offer._replace(xp=pet.xp, temp_attack=pet.temp_attack, temp_health=pet.temp_health)
        if linked:
            offer = offer._replace(choice=-1 if linked[1] else int(linked[2] or 0) + 1)
    if price:
        offer = offer._replace(
            price=_number(int(price[1] or 0), f"'{text}': the price", 0, MAX_PURSE)
        )
    return offer._replace(frozen=bool(frozen), **flags)


def _likely_choice(offers: list[Offer], position: Position, rules: Rules) -> list[int]:
    """The unmarked pets above the turn's tier. Of more than two, the frozen ones are older."""
    high = [n for n, o in enumerate(offers) if not o.choice and _is_above_tier(o, position, rules)]
    if len(high) > 2 and len(high := [n for n in high if not offers[n].frozen]) != 2:
        raise SapsimError(
            "more than two pets are above this turn's tier: mark the two of a level-up's choice "
            "`linked`, or all of a larger choice `linked-1`, or mark the others `unlinked`"
        )
    return high


def read_offers(text: str, position: Position, rules: Rules) -> tuple[Offer, ...]:
    """The pets, and then the foods. Two pets above the turn's tier are a level-up's choice."""
    if not isinstance(text, str):
        raise SapsimError(f"a shop is one piece of text, like 'ant, fish, apple', not {text!r}")
    # The marks become plain words, which `split_items` leaves with their offers.
    marked = _PRICE.sub(lambda found: f" {found[1] or 0}g ", _FROZEN.sub(" frozen ", tidy(text)))
    items = split_items(marked, rules, rules.foods)
    if any(map(_MARK_BETWEEN.match, SEPARATOR.split(marked))):
        raise SapsimError(
            "it is unclear which offer a mark or a price belongs to. Write it right after its "
            "emoji, and put commas between the offers."
        )
    # An emoji begins an item, and so has been cut off from the marks before it.
    joined = _LONE_MARKS.sub(r"\1 ", ",".join(items))
    parts = [part for part in joined.split(",") if part not in ("", "empty", "none")]
    if len(parts) > MAX_OFFERS:
        raise SapsimError(f"this shop has {len(parts)} offers, but it can hold {MAX_OFFERS}")
    offers = sorted((_read_offer(part, position, rules) for part in parts), key=lambda o: o.is_food)
    if any(offer.choice > 1 for offer in offers):  # they are numbered
        if 1 in Counter(offer.choice for offer in offers if offer.choice > 0).values():
            raise SapsimError("a linked pet is one of two or more that have the same number")
        numbers = [0, *dict.fromkeys(offer.choice for offer in offers if offer.choice > 0)]
        return tuple(each._replace(choice=numbers.index(max(each.choice, 0))) for each in offers)
    linked = [index for index, offer in enumerate(offers) if offer.choice > 0]
    if len(linked) % 2:
        raise SapsimError(
            "linked pets come in twos: mark both of a level-up's choice, or neither. "
            "Mark each pet of a larger choice `linked-1`."
        )
    linked = linked or _likely_choice(offers, position, rules)
    choices = {index: 1 + n // 2 for n, index in enumerate(linked[: len(linked) // 2 * 2])}
    return tuple(offer._replace(choice=choices.get(index, 0)) for index, offer in enumerate(offers))


def read_position(text: PositionText, rules: Rules) -> Position:
    numbers: dict[str, Any] = {"gold": 0 if text.shop is None else rules.shop.gold}
    if isinstance(text.lives, int) and text.lives > LIVES:
        raise SapsimError(
            f"lives must be from 1 to {LIVES}, as in Arena, not {text.lives}. "
            f"In a Versus game with more, give {LIVES}."
        )
    for name, limits in _RANGES.items():
        if (value := getattr(text, name)) is not None:
            numbers[name] = _number(value, name.replace("_", " "), *limits)
    pair = _BONUS.fullmatch(str(text.shop_bonus or 0))
    bonus = (int(pair[1]), int(pair[2] or pair[1])) if pair else (text.shop_bonus,) * 2
    for name, value in zip(("shop_attack", "shop_health"), bonus, strict=True):
        numbers[name] = _number(value, "shop bonus", 0, MAX_STAT)
    position = Position(read_battle_team(text.team, rules).with_front_gap, (), **numbers)
    position = read_extras(text.extras or "", position, rules)
    return position._replace(
        offers=read_offers("" if text.shop is None else text.shop, position, rules)
    )
