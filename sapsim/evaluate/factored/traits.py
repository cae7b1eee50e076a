"""What the factored evaluator knows of a rule set, as records. `preparation` fills them in."""

from typing import Annotated

from sapsim.compiler.records import Array, Byte, Flag, Int, Record, Short, record
from sapsim.evaluate.factored.declarations import Access
from sapsim.game import state
from sapsim.game.table import MAX_ABILITIES, MAX_KINDS

# What a side can still need depends on the openings that are behind it: none, one or both.
ERAS = state.START + 1

MAX_DEFERRED = 4096

# The bits of `needs`.
LEVELS, NAMES, TRAITS = int(Access.LEVELS), int(Access.NAMES), int(Access.TRAITS)
ROLLS, SUMMONS, TOY = int(Access.ROLLS), int(Access.SUMMONS), int(Access.TOY)
FIRST_PLACE = int(Access.FIRST_PLACE)
WHOLE_BOARD = 1 << 30  # the side cannot be fought apart from its enemy


@record
class KindTraits(Record):
    needs: Annotated[Array[Int], ERAS]  # what its side must remember
    alike: Annotated[Array[Short], ERAS]  # the first kind that fights like it from then on
    acts: Annotated[Array[Flag], ERAS]  # whether it still has an ability or a guard
    reads_names: Annotated[Array[Flag], ERAS]
    deferred_pool: Short  # if it stands for a roll that is put off: its kinds in `deferred`
    deferred_size: Short


@record
class AbilityTraits(Record):
    needs: Int  # what its side must remember while it waits
    reach: Byte
    reads_subject: Flag
    reads_attack: Flag  # of its owner
    reads_mana: Flag
    reads_names: Flag


@record
class Traits(Record):
    needs: Int  # of every side, for what an enemy may do or read
    forgets: Flag  # false if the rule set does not qualify
    seatless: Flag  # whether a side fights the same in either seat
    first_deferred: Short  # kinds from this one on stand for rolls that are put off
    kinds: Annotated[Array[KindTraits], MAX_KINDS]
    abilities: Annotated[Array[AbilityTraits], MAX_ABILITIES]
    deferred: Annotated[Array[Short], MAX_DEFERRED]
