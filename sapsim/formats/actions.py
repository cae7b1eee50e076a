"""An action in words, and back. Places count from 1 at the front."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from sapsim.errors import SapsimError, unknown
from sapsim.formats.positions import marked_text, offer_text
from sapsim.game.position import NOTHING, Action, Offer, Position
from sapsim.game.team import Team
from sapsim.rules.model import MAX_PETS, Rules

# By verb. What stands in square brackets is left out if its field is blank.
_FORMS = {
    "onto": "buy {offer} onto {place}",
    "buy": "buy {offer}[ into place {space}]",
    "feed": "feed {offer} to {place}",
    "sell": "sell {place}[ for {option}]",
    "merge": "merge {other} into {place}",
    "move": "move {other} to place {space}",
    "freeze": "freeze {offer}",
    "thaw": "thaw {offer}",
    "roll": "roll[ keeping {kept}]",
    "end": "end[ keeping {kept}]",
    "choose": "choose {option}",
}
_ORDER = "[ with the team in the order {order}]"
_OPTIONAL, _FIELD = re.compile(r"\[([^\]]*)\]"), re.compile(r"\{(\w+)\}")
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_PLACE = f"[1-{MAX_PETS}]"
_PATTERNS = dict.fromkeys(("place", "space", "other"), _PLACE) | {
    "order": f"{_PLACE}(?:, {_PLACE})+"
}


def _worth(offer: Offer) -> tuple[int, ...]:
    return offer.attack, offer.health, offer.price, *offer[7:]


def offer_names(position: Position, rules: Rules, brief: bool = False) -> dict[Offer, str]:
    """A different name for each different offer. A `brief` one has stats only to tell two apart."""
    names: dict[Offer, str] = {}
    for offer in sorted(
        dict.fromkeys(position.offers), key=lambda each: (each.choice, each.frozen)
    ):
        text = offer_text(offer, position, rules)
        if brief and len({_worth(o) for o in position.offers if o.name == offer.name}) == 1:
            text = offer.name
        elif brief and not offer.is_food and _worth(offer)[2:] == (rules.shop.price, 0, 0, 0, 0, 0):
            text = f"{offer.name} {offer.attack}/{offer.health}"
        if text in names.values():
            text = marked_text(offer, position, rules)
        names[offer] = f"{text} #{offer.choice}" if text in names.values() else text
    return names


def action_text(
    action: Action,
    offers: Mapping[Offer, str],
    pet: Callable[[int], str] = lambda place: str(place + 1),
) -> str:
    """`offers` has their names, and `pet` names the pet in a place."""
    form = _FORMS[action.verb] + _ORDER
    place = "" if action.place is None or "{place}" not in form else pet(action.place)
    which = f"the {_ORDINALS[action.passed]} " * (action.passed > 0)
    fields = {
        "offer": which + offers[action.offer] if action.offer else "",
        "place": place,
        "space": "" if action.place is None else action.place + 1,
        "other": "" if action.other is None else pet(action.other),
        "option": action.option,
        "kept": ", ".join(offers[offer] for offer in action.kept),
        "order": ", ".join(map(pet, action.order)),
    }
    given = _OPTIONAL.sub(lambda part: part[1] if fields[_FIELD.findall(part[1])[0]] else "", form)
    return given.format_map(fields)


def _as_shown(name: str, tells_age: bool) -> str:
    """An offer's name without the marks that the game does not show."""
    plain = re.sub(r"\b(frozen|boosted|kept) ", "", name)
    return plain + " (the older one)" * (tells_age and "kept" in name.split())


def named_action(action: Action, position: Position, rules: Rules, brief: bool = False) -> str:
    """With the pets by their names. Twins count from the front, whatever the gaps."""
    team = position.team
    species = {place: pet.species for place, pet in zip(team.places, team.pets, strict=True)}

    def pet(place: int) -> str:
        twins = [other for other in species if species[other] == species[place]]
        return f"the {_ORDINALS[twins.index(place)]} " * (len(twins) > 1) + species[place]

    tells_age = any("kept" in rules.pets[name].measures for name in species.values())
    offers = offer_names(position, rules, brief).items()
    text = action_text(action, {offer: _as_shown(name, tells_age) for offer, name in offers}, pet)
    return re.sub("^(move .*) to place 1$", r"\1 to the front", text)


def named_order(team: Team) -> str:
    """The pets by their names, front first, with as much more as tells two of a species apart."""
    names = ["a gap"] * (max(team.places, default=-1) + 1)
    for place, pet in zip(team.places, team.pets, strict=True):
        twins = {(p.attack, p.health) for p in team.pets if p.species == pet.species and p != pet}
        names[place] = pet.species + f" {pet.attack}/{pet.health}" * bool(twins)
        names[place] = str(pet) if (pet.attack, pet.health) in twins else names[place]
    return ", ".join(names)


def _pattern(form: str) -> str:
    optional = _OPTIONAL.sub(r"(?:\1)?", form)
    return _FIELD.sub(lambda field: f"(?P<{field[1]}>{_PATTERNS.get(field[1], '.+?')})", optional)


def read_action(text: str, position: Position, rules: Rules) -> Action:
    """The reverse of `action_text`, with either kind of `offer_names`. It may not be legal."""
    named = {
        name: offer
        for brief in (True, False)
        for offer, name in offer_names(position, rules, brief).items()
    }

    def offer(name: str) -> Offer:
        if name not in named:
            raise unknown("offer", name, named)
        return named[name]

    for verb, form in _FORMS.items():
        if found := re.fullmatch(_pattern(form + _ORDER), " ".join(text.lower().split())):
            words = {name: word for name, word in found.groupdict().items() if word}
            options = [*(position.choice.options if position.choice else rules.toys), NOTHING]
            if words.get("option", NOTHING) not in options:
                raise unknown("option" if position.choice else "toy", words["option"], options)
            fields: dict[str, Any] = {"option": words.get("option", "")}
            for name, field in ("place", "place"), ("space", "place"), ("other", "other"):
                fields |= {field: int(words[name]) - 1} if name in words else {}
            kept, order = (words[n].split(", ") if n in words else [] for n in ("kept", "order"))
            fields |= {"kept": tuple(map(offer, kept)), "order": tuple(int(n) - 1 for n in order)}
            if which := re.fullmatch(f"the ({'|'.join(_ORDINALS)}) (.+)", words.get("offer", "")):
                fields["passed"], words["offer"] = _ORDINALS.index(which[1]), which[2]
            return Action(verb, offer(words["offer"]) if "offer" in words else None, **fields)
    forms = "; ".join(
        _FIELD.sub(lambda f: "N" if f[1] in _PATTERNS else f[1].upper(), form)
        for form in _FORMS.values()
    )
    raise SapsimError(f"cannot read the action '{text}'. The forms are: {forms}.")
