"""From a shop, a team and some numbers as a player types them to a position of a run."""

import re

from sapsim.errors import SapsimError, unknown
from sapsim.game.run.book import Item, RunBook
from sapsim.game.run.state import Run
from sapsim.game.shop import offers
from sapsim.game.state import MAX_OFFERS, MAX_PURSE
from sapsim.league.standing import RANGES, Standing, check_number
from sapsim.league.wording import usual_item
from sapsim.records import copy
from sapsim.rules.model import MAX_STAT
from sapsim.text.notation import read_battle_team, read_pet
from sapsim.text.spelling import find_name, split_items, tidy

_FROZEN = re.compile(r"[(\[]?(?:\bfrozen\b(?!-)|[\u2744\U0001f9ca])[)\]]?")
_LINKED = re.compile(r"[(\[]?\blinked\b[)\]]?")
_PRICE = re.compile(r"[(\[]?\b(?:free|(\d{1,9})\s*g(?:old)?)\b[)\]]?")


def _read_offer(text: str, book: RunBook, bonus: int) -> Item:
    rules, price = book.rules, _PRICE.search(text)
    plain = " ".join(_PRICE.sub(" ", _LINKED.sub(" ", text)).split())
    name = re.sub(r"[\d/()]", " ", plain).strip()
    if food := find_name(plain, rules.foods):
        item = usual_item(book, food, True)
    elif not any(find_name(part, rules.pets) for part in (name, *name.split())):
        raise unknown("pet or food", name, [*book.species, *rules.foods], f"{rules.name}'s shop")
    else:
        pet, marks = read_pet(plain, rules)
        if pet.perk or pet.copied or marks - {"stats"}:
            raise SapsimError(
                f"'{text}': a pet in the shop may carry stats, like 'ant 2/2', and no more"
            )
        item = usual_item(book, pet.species, False, (bonus, bonus))
        if marks:
            item = item._replace(attack=pet.attack, health=pet.health)
        item = item._replace(attack=min(item.attack, MAX_STAT), health=min(item.health, MAX_STAT))
    if price:
        item = item._replace(price=int(price[1] or 0))
        check_number(item.price, f"'{text}': the price", 0, MAX_PURSE)
    return item._replace(choice=int(bool(_LINKED.search(text)) and not item.is_food))


def read_offers(text: str, book: RunBook, turn: int, bonus: int = 0) -> list[Item]:
    """The pets, and then the foods. Two pets above the turn's tier are a level-up's choice."""
    if not isinstance(text, str):
        raise SapsimError(f"a shop is one piece of text, like 'ant, fish, apple', not {text!r}")
    rules, items = book.rules, []
    # The marks become plain words, which `split_items` leaves with their offers.
    marked = _PRICE.sub(lambda found: f" {found[1] or 0}g ", _FROZEN.sub(" frozen ", tidy(text)))
    for part in split_items(marked, rules, rules.foods):
        if part not in ("empty", "none"):
            item = _read_offer(_FROZEN.sub(" ", part), book, bonus)
            items.append(item._replace(frozen=bool(_FROZEN.search(part))))
    if len(items) > MAX_OFFERS:
        raise SapsimError(f"this shop has {len(items)} offers, but it can hold {MAX_OFFERS}")
    items.sort(key=lambda item: item.is_food)
    linked = [index for index, item in enumerate(items) if item.choice]
    if len(linked) % 2:
        raise SapsimError("linked pets come in twos: mark both of a level-up's choice, or neither")
    linked = linked or [
        index
        for index, item in enumerate(items)
        if not item.is_food and rules.pets[item.name].tier > offers.tier_on(turn)
    ]
    for number, index in enumerate(linked[: len(linked) // 2 * 2]):
        items[index] = items[index]._replace(choice=1 + number // 2)
    return items


def read_run(book: RunBook, shop: str, team: str, standing: Standing) -> Run:
    if standing.gold is None:
        standing = standing._replace(gold=book.rules.shop.gold)
    run = Run()
    for name, value in standing._asdict().items():
        check_number(value, name.replace("_", " "), *RANGES[name])
        for field in ("shop_attack", "shop_health") if name == "shop_bonus" else (name,):
            setattr(run, field, value)
    copy(run.squad, book.squad(read_battle_team(team, book.rules)))
    items = read_offers(shop, book, standing.turn, standing.shop_bonus)
    for index, item in enumerate(items):
        book.put(run.offers[index], item)
    run.offer_count = len(items)
    return run
