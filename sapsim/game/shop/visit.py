"""One action's visit to the board, where the team stands while abilities fire."""

from sapsim.errors import SapsimError
from sapsim.game import codes, state
from sapsim.game.boards import fault_error, in_line, read_pet, stand, with_bonus
from sapsim.game.encoding import Codebook
from sapsim.game.shop import moves
from sapsim.game.shop.effects import bonus_of
from sapsim.game.shop.shelf import Change, Offer
from sapsim.game.state import Board
from sapsim.game.team import Pet
from sapsim.rules.checks import shelf_change
from sapsim.rules.model import MAX_STAT


class Watcher(Board):
    """A board without offers. It lists what abilities would do to any shelf.

    It also notices when a step looks at who stands where.
    """

    book: Codebook
    changes: list[Change]
    looked = stepped = False

    def note(self, what: int, pet: state.Pet, first: int, second: int) -> None:
        if what == codes.NOTE_REWARD:
            self.changes.append(Change("reward"))
        elif what == codes.NOTE_STOCK:
            food = next(name for name, step in self.book.foods.items() if step == first)
            self.changes.append(Change("stock", Offer(True, food, second)))
        elif what == codes.NOTE_STEP:
            step, self.stepped = self.table.steps[first], True
            by_place = step.pick not in (codes.PICK_ALL, codes.PICK_RANDOM)
            self.looked |= by_place or step.effect == codes.DO_SWAP_NEIGHBOURS
            if step.group >= codes.SHOP_PETS:
                if not (verb := shelf_change(self.book.steps[first][0])):
                    name = self.book.names[pet.kind]
                    raise SapsimError(
                        f"what {name} does to the shop is modelled only in whole runs"
                    )
                times = 1 + self.visit.food_boost * bool(self.visit.serving)
                stats = (min(stat * times, MAX_STAT) for stat in (step.attack, step.health))
                self.changes.append(Change(verb, None, *stats))


class Visit:
    """The pets stand from the front, each in the slot of its place."""

    def __init__(self, pets: tuple[Pet, ...], book: Codebook, board: Board) -> None:
        self._pets, self._book, self._board = pets, book, board
        moves.open_shop(board)
        side = board.sides[0]
        for place, pet in enumerate(pets):
            stand(board, book, pet, side, place)
            if pet.temp_attack or pet.temp_health or pet.value:
                bonus = bonus_of(board, side.pets[place])
                bonus.attack, bonus.health = pet.temp_attack, pet.temp_health
                bonus.value = pet.value

    def pets(self) -> tuple[Pet, ...]:
        """The team as it now stands."""
        if self._board.fault:
            what = f"shopping with '{', '.join(map(str, self._pets))}'"
            raise fault_error(self._board.fault, what)
        return tuple(
            with_bonus(read_pet(self._book, pet), bonus_of(self._board, pet))
            for pet in in_line(self._board.sides[0])
        )
