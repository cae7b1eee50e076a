"""Refuse a battle in which some pet's ability is not modelled, and name that pet."""

from msgspec.structs import replace

from sapsim.errors import SapsimError
from sapsim.game.team import Pet, Team
from sapsim.rules.copies import copier
from sapsim.rules.lineage import Form, lineage, modelled_levels
from sapsim.rules.model import LEVEL_XP, MAX_COUNT, MAX_TIER, Carrier, Rules, level_of, size_at
from sapsim.rules.vocabulary import LIMITS

LAST_EARLY_TURN = 4  # the last on which the tier before the shop's is tier 1


def _summons(carrier: Carrier) -> bool:
    return any(step.summons for step in carrier.steps)


def _missing(form: Form, own: bool, company: bool, rules: Rules) -> str | None:
    """Why a pet cannot be fought in this form, if it cannot. `own` if it is not an offspring."""
    if "never" in getattr(form.data(rules), "only", ()):
        return LIMITS["never"]
    if form.section != "pets":
        return None
    species = rules.pets[form.name]
    if "alone" in species.only and company:
        return LIMITS["alone"]
    if "summoned" in species.only and form.starts:
        return LIMITS["summoned"]
    if form.level > modelled_levels(species) and (own or species.guard or form.acts(rules)):
        return f"it is modelled only up to level {modelled_levels(species)}"
    return None


def _form(pet: Pet, team: Team, rules: Rules) -> Form:
    """A pet at the highest level that its team's toy can give it."""
    toy = rules.toys.get(team.toy, Carrier())
    gifts = [size_at(s.amount, team.toy_level) for s in toy.steps if s.effect == "experience"]
    gift = sum(amount if isinstance(amount, int) else LEVEL_XP[-1] for amount in gifts)
    return Form("pets", pet.form, level_of(pet.xp + gift))


def _lent_forms(pet: Pet, team: Team, rules: Rules) -> list[Form]:
    """A pet at the levels of those friends that can repeat its ability, or swallow it."""
    forms = []
    for friend in team.pets:
        species, level = rules.pets[friend.form], _form(friend, team, rules).level
        if species.repeater:
            forms.append(Form("pets", pet.form, level))
        if any(step.effect == "swallow" for step in species.steps):
            forms.append(Form("pets", pet.species, level, starts=False))
    return forms


def _with_copiers(team: Team, rules: Rules) -> Rules:
    new = {pet.form: copier(pet.form, rules) for pet in team.pets if pet.form not in rules.pets}
    return replace(rules, pets=rules.pets | new) if new else rules


def refuse_unmodelled(team: Team, rules: Rules, guest: bool = False) -> None:
    """Raise, naming the pet, unless every ability that `team` can bring to battle is modelled.

    `guest` says that the enemy can summon a pet into this team, as a Rat does.
    """
    rules = _with_copiers(team, rules)
    if team.toy and team.toy_level > modelled_levels(rules.toys[team.toy]):
        raise SapsimError(f"{rules.name} does not model {team.toy} at level {team.toy_level}")
    for pet in team.pets:
        perk = rules.perks.get(pet.perk)
        if perk and rules.pets[pet.species].tier > perk.max_tier:
            raise SapsimError(
                f"cannot fight {pet}: {pet.perk} is modelled only up to tier {perk.max_tier}"
            )
        company = bool(guest or len(team.pets) > 1 or pet.mana or (perk and _summons(perk)))
        own, held = _form(pet, team, rules), [Form("perks", pet.perk)] if perk else []
        held += [Form("pets", name) for name in (*pet.copied, *pet.swallowed) if name in rules.pets]
        for form in lineage([own, *held, *_lent_forms(pet, team, rules)], rules):
            if reason := _missing(form, form == own, company, rules):
                itself = form.name in (pet.form, pet.species, pet.perk)
                bringer = "" if itself else f"{pet.species} can bring {form.name}, and "
                enemy = " against a team that summons into it" if guest else ""
                raise SapsimError(
                    f"{rules.name} cannot fight '{team}'{enemy}: "
                    f"{bringer}{form.name}'s ability is missing here; {reason}"
                )


def _sends_guest(team: Team, rules: Rules) -> bool:
    """Whether a team can summon a pet into the enemy's, and still be there to fight it."""
    rules = _with_copiers(team, rules)
    forms = [_form(pet, team, rules) for pet in team.pets]
    forms += [Form("perks", pet.perk) for pet in team.pets if pet.perk]
    forms += [Form("toys", team.toy, team.toy_level)] if team.toy else []
    summons = [
        (form.data(rules).triggers, step.place)
        for form in lineage(forms, rules)
        for step in form.data(rules).steps
        if (step.summons or step.effect == "trumpets") and form.acts(rules)
    ]
    across = [triggers for triggers, place in summons if place.startswith("enemy_")]
    last_act = len(team.pets) == 1 and len(across) == len(summons) and {*across} == {("faint",)}
    return not last_act and bool(across)


def _without_orders(teams: list[Team]) -> list[Team]:
    """One team for each set of species, levels and perks: order and stats decide nothing here."""

    def gist(team: Team) -> tuple[object, ...]:
        return team.toy, *sorted((pet.form, pet.xp, pet.perk, pet.mana) for pet in team.pets)

    return list({gist(team): team for team in teams}.values())


def has_limits(rules: Rules) -> bool:
    """Whether anything in a rule set is modelled only in part, as far as battles go."""
    return any(
        {*getattr(entry, "only", ())} - {"battle", "alone_in_shop"}
        or getattr(entry, "max_tier", MAX_TIER) < MAX_TIER
        or modelled_levels(entry) < len(LEVEL_XP)
        for _, entry in rules.carriers()
    )


def refuse_battles(
    firsts: list[Team], seconds: list[Team], rules: Rules, second_rules: Rules
) -> None:
    """Raise, naming the pet, unless every ability is modelled when any first meets any second."""
    if not (has_limits(rules) or has_limits(second_rules)):
        return
    sides = [(_without_orders(firsts), rules), (_without_orders(seconds), second_rules)]
    for (teams, pack), (enemies, enemy_pack) in (sides, sides[::-1]):
        guest = any(_sends_guest(enemy, enemy_pack) for enemy in enemies)
        for team in teams:
            refuse_unmodelled(team, pack)
            if guest:
                refuse_unmodelled(team, pack, guest=True)


def check_turn(turn: int) -> None:
    if type(turn) is not int or not 1 <= turn <= MAX_COUNT:
        raise SapsimError(f"the turn must be a whole number from 1 to {MAX_COUNT}, not {turn!r}")


def refuse_turn(turn: int, teams: list[Team], rules: Rules) -> None:
    """Raise, naming the pet, unless all that these teams can bring is modelled on a turn."""
    if not any("early_turns" in species.only for species in rules.pets.values()):
        return
    forms = [_form(pet, team, rules) for team in teams for pet in team.pets]
    for form in lineage(forms, rules) if turn > LAST_EARLY_TURN else ():
        if form.section == "pets" and "early_turns" in rules.pets[form.name].only:
            raise SapsimError(f"cannot fight {form.name} on turn {turn}: {LIMITS['early_turns']}")
