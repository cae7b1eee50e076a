"""A link that opens a battle in SAP-Calculator.

The keys, defaults and names follow github.com/robertley/SAP-Calculator at d165eb0a: see
src/app/runtime/state/ there, and the registries under src/app/integrations/.
"""

import base64
import json
from functools import cache
from typing import Any

from sapsim.errors import SapsimError
from sapsim.game.team import Pet, Team
from sapsim.rules.model import Rules
from sapsim.rules.patches import find_patch, patch_names, read_built_in

ADDRESS = "https://sap-calculator.com/#c="

PACKS = ("turtle", "puppy", "star", "golden", "unicorn", "danger")

_LOST = {"p": "playerLostLastBattle", "o": "opponentLostLastBattle"}  # which have no short keys

# The names that are not ours in title case.
SPELLINGS = {
    "aye-aye": "Aye-aye",
    "blue-footed-booby": "Blue-Footed Booby",
    "blue-throated-macaw": "Blue-Throated Macaw",
    "darwins-fox": "Darwin's Fox",
    "fur-bearing-trout": "Fur-Bearing Trout",
    "hydra-head": "Head",
    "leafling": "???",
    "monkey-faced-bat": "Monkey-Faced Bat",
    "ruspolis-turaco": "Ruspoli's Turaco",
    "sage-grouse": "Sage-Grouse",
    "spoon-billed-sandpiper": "Spoon-Billed Sandpiper",
    "white-bellied-heron": "White-Bellied Heron",
}
# A team in the calculator cannot be given these pets, perks and toys.
UNNAMED = {
    *("baby-mammoth", "bully-chest", "disabled-gold-fish"),
    *("big-mana-potion", "big-walnut", "huge-walnut", "liquorice", "lychee", "mana-potion"),
    *("boot", "bowling-ball", "broken-piggy-bank", "cardboard-box", "crumpled-paper", "dice"),
    *("deck-of-cards", "flute", "garlic-press", "ocarina", "ring", "rock-bag", "scissors"),
    *("thunder-hammer", "vacuum-cleaner", "winged-sandals"),
}
# The pets that bring a prey from the shop, with its key, and that key's end under an Abomination.
PREY_KEYS = {"beluga-whale": ("bSP", "B"), "sarcastic-fringehead": ("sFSP", "SFS")}
_COUNTS = {"battles": "bF", "hurts": "tH", "eaten": "fE", "ailments": "aC"}
# There these count past ailments too, and here only present ones.
COUNT_PAST_AILMENTS = {"vampire-parrot", "woolly-rhino"}


@cache
def _game_names() -> set[str]:
    """The pets, perks and toys of the built-in patches. Any other is a user's own."""
    patches = [read_built_in(find_patch(patch)) for patch in patch_names()]
    sections = [
        patch.get(section, {}) for patch in patches for section in ("pets", "perks", "toys")
    ]
    return {name for section in sections for name in section} - UNNAMED


def _spelling(name: str) -> str:
    plain = name.replace("-", " ").title().replace(" Of ", " of ").replace(" And ", " and ")
    return SPELLINGS.get(name, plain)


def _prey_keys(pet: Pet, rules: Rules) -> list[str]:
    """The fields from which the calculator would read this pet's prey."""
    if rules.pets[pet.species].learns:
        models = enumerate(pet.copied, start=1)
        return [f"aSP{number}{PREY_KEYS[name][1]}" for number, name in models if name in PREY_KEYS]
    if pet.copied:
        return ["pCPB"] if pet.copied == ("beluga-whale",) else []
    return [PREY_KEYS[pet.species][0]] if pet.species in PREY_KEYS else []


def _spent_uses(pet: Pet) -> int:
    """Of its perk; below 0 if that has more than the usual."""
    counts = dict(pet.counts)
    return counts.get("worn", 0) - counts.get("spare", 0)


def has_learned_to_copy(pet: Pet, rules: Rules) -> bool:
    """In the calculator it then copies the pet ahead, and here that was up to the turn's end."""
    return rules.pets[pet.species].learns and any(rules.pets[name].copies for name in pet.copied)


def _refuse_differences(team: Team, rules: Rules) -> None:
    """Raise if the calculator would fight another team than this one."""
    every = (rules.pets[name] for pet in team.pets for name in (pet.species, *pet.copied))
    reads_value = any("value" in species.measures for species in every)
    for number, pet in enumerate(team.pets):
        species = rules.pets[pet.species]
        if species.copies and not pet.copied and number:
            raise SapsimError(
                f"no link: in SAP-Calculator '{pet}' would copy the pet ahead, and here it has "
                f"copied nothing. Write 'copy:{team.pets[number - 1].species}' after it."
            )
        extra = [name for name, _ in pet.counts if name not in (*_COUNTS, "worn", "spare")]
        extra += ["perk's uses"] * bool(_spent_uses(pet) and not rules.perks[pet.perk].uses)
        extra += ["added value"] * bool(pet.value and reads_value)
        extra += ["learned copying"] * bool(number and has_learned_to_copy(pet, rules))
        extra += ["spent uses"] * bool(pet.used and pet.copied)
        if species.copies and any("hurts" in rules.pets[name].measures for name in pet.copied):
            extra += ["hurts"] * ("hurts" in dict(pet.counts))
        extra += ["swallowed pets"] * (len(pet.swallowed) > len(_prey_keys(pet, rules)))
        extra += ["copies beyond the level"] * (species.learns and len(pet.copied) > pet.level)
        if extra:
            raise SapsimError(f"no link: SAP-Calculator has no match for the {extra[0]} of '{pet}'")


def _pet(pet: Pet, rules: Rules) -> dict[str, Any]:
    extras: dict[str, Any] = {"m": pet.mana, "tc": pet.used}
    extras |= {"eq": {"n": _spelling(pet.perk)} if pet.perk else None}
    plain = {"n": _spelling(pet.species), "a": pet.attack, "h": pet.health, "e": pet.xp}
    extras |= {_COUNTS[name]: count for name, count in pet.counts if name in _COUNTS}
    if spent := _spent_uses(pet):
        extras["eU"] = rules.perks[pet.perk].uses - spent
    if COUNT_PAST_AILMENTS & {pet.species, *pet.copied}:
        extras["aC"] = None
    for number, name in enumerate(pet.copied, start=1):
        if rules.pets[pet.species].learns:
            extras |= {f"aSP{number}": _spelling(name), f"aSP{number}T": extras.get("tH")}
        else:
            extras["pCP"] = _spelling(name)
    extras |= dict(zip(_prey_keys(pet, rules), map(_spelling, pet.swallowed), strict=False))
    return plain | {key: value for key, value in extras.items() if value}


def _side(side: str, team: Team, rules: Rules) -> dict[str, Any]:
    if rules.pack not in PACKS:
        raise SapsimError(f"no link: SAP-Calculator has the packs {', '.join(PACKS)} only")
    # Rolls and gold are always given: left out, the calculator takes them to be 4 and 10.
    state: dict[str, Any] = {f"{side}P": rules.pack.title(), f"{side}RA": team.rolls}
    state |= {f"{side}GS": team.spent}
    state |= {f"{side}SA": team.summons} if team.summons else {}
    state |= {f"{side}TA": team.transforms} if team.transforms else {}
    state |= {_LOST[side]: True} if team.lost else {}
    state |= {f"{side}T": _spelling(team.toy)} if team.toy else {}
    state |= {f"{side}TL": team.toy_level} if team.toy_level > 1 else {}
    state |= {f"{side}L3": team.sold} if team.sold else {}
    pets = dict(zip(team.places, (_pet(pet, rules) for pet in team.pets), strict=True))
    return state | {side: [pets.get(place) for place in range(max(pets, default=-1) + 1)]}


def calculator_link(
    first: Team, second: Team, rules: Rules, second_rules: Rules, turn: int = 1
) -> str:
    """The calculator takes these teams' stats, but plays them with its own abilities."""
    pets = first.pets + second.pets
    names = {name for pet in pets for name in (pet.species, pet.perk, *pet.copied, *pet.swallowed)}
    names |= {first.toy, second.toy}
    if strangers := sorted(names - _game_names() - {""}):
        raise SapsimError(f"no link: SAP-Calculator has no {' and no '.join(strangers)}")
    _refuse_differences(first, rules)
    _refuse_differences(second, second_rules)
    perks = rules.perks | second_rules.perks
    # These make its form show the fields for mana, spent uses and ailments.
    shown = {
        "m": True,  # without which its Werewolf gains no mana
        "cEU": any(map(_spent_uses, pets)),
        "tc": any(pet.used for pet in pets),
        "ae": any(perks[pet.perk].ailment for pet in pets if pet.perk),
    }
    state = {"t": turn} | _side("p", first, rules) | _side("o", second, second_rules)
    state |= {key: True for key, needed in shown.items() if needed}
    text = json.dumps(state, separators=(",", ":"))
    return ADDRESS + base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")
