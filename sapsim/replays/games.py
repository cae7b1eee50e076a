"""Read one replay file into its battles and its turns.

No reason for skipping anything quotes the file, since its text may be a player's name.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from sapsim.errors import SapsimError
from sapsim.game.refusals import check_turn
from sapsim.replays import schema
from sapsim.replays.boards import Side, known, side_of
from sapsim.replays.packs import all_pets, pack_rules
from sapsim.replays.players import players_in, without_players
from sapsim.replays.turns.records import RecordedTurn, turns_of
from sapsim.rules.listed_packs import MAX_MEGABYTES
from sapsim.rules.model import MAX_COUNT
from sapsim.rules.patches import DEFAULT_PACK, patch_names

SPECIAL_RULES = "the game has special rules"
LACKS_PATCH = "sapsim lacks patch"


def _number_for(content: bytes) -> int:
    return int.from_bytes(hashlib.sha256(content).digest()[:8]) >> 1


class Battle(NamedTuple):
    patch: str
    turn: int
    ours: Side
    theirs: Side
    result: str  # for our side: win, draw or loss
    seed: int
    wins: int  # of our side's, in the game's earlier battles
    survivors: tuple[str, ...] | None  # the winner's species, front first, if they are recorded

    @property
    def key(self) -> int:
        """The same in both players' files."""
        teams = sorted(str(side.team) for side in (self.ours, self.theirs))
        return _number_for(repr((self.seed, self.turn, teams)).encode())


@dataclass
class Game:
    file: str
    content: int = 0  # a number that only a copy of the replay shares, however it is saved
    match_id: str | None = None
    patch: str | None = None
    mode: str | None = None  # versus or arena
    skipped: str | None = None  # why the whole file is
    battles: list[Battle] = field(default_factory=list)
    unread: list[tuple[int, str]] = field(default_factory=list)  # battles, by turn, and why
    turns: list[RecordedTurn] = field(default_factory=list)  # of a skipped file too

    @property
    def key(self) -> int:
        """The same in the files of all players of a match. Unrelated Arena runs share one id."""
        if self.match_id and self.mode != "arena":
            return _number_for(self.match_id.encode(errors="replace"))
        return sum(battle.key for battle in self.battles) % 2**63


def content_of(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_MEGABYTES * 2**20:
            raise SapsimError(f"the file is larger than {MAX_MEGABYTES} MB")
        return path.read_bytes()
    except OSError:
        raise SapsimError("the file cannot be opened") from None


def _load(content: bytes) -> schema.Replay:
    try:
        return msgspec.convert(json.loads(content), schema.Replay)
    except msgspec.ValidationError:
        raise SapsimError("the file is JSON, but not a replay") from None
    except (ValueError, RecursionError):
        raise SapsimError("the file is not JSON, or is cut short") from None


def _recorded(replay: schema.Replay) -> Iterator[tuple[int | None, schema.Battle]]:
    """Each battle, with the game's version at the time: a slow game can outlast a patch."""
    version = None
    try:
        for action in replay.actions:
            if action.request:
                request = msgspec.json.decode(action.request, type=schema.Request)
                version = request.version or version
            if action.battle:
                yield version, msgspec.json.decode(action.battle, type=schema.Battle)
    except (ValueError, msgspec.MsgspecError, RecursionError):
        raise SapsimError("an action of the replay is damaged") from None


def _survivors(
    record: schema.Battle, later: schema.Battle | None, patch: str
) -> tuple[str, ...] | None:
    """The next turn's board lists them from left to right, as the player saw them."""
    is_decided = record.outcome in (schema.WIN, schema.LOSS)
    if is_decided and later and later.ours.turn == record.ours.turn + 1 and later.ours.survivors:
        with suppress(SapsimError):
            names = [known("pets", item.number, all_pets(patch)) for item in later.ours.survivors]
            return tuple(names[::-1] if record.outcome == schema.WIN else names)
    return None


def _battle(patch: str, record: schema.Battle, later: schema.Battle | None, wins: int) -> Battle:
    if record.outcome not in schema.RESULTS:
        raise SapsimError("the battle has no result")
    check_turn(record.ours.turn)
    ours, theirs = (side_of(board, all_pets(patch)) for board in (record.ours, record.theirs))
    result, survivors = schema.RESULTS[record.outcome], _survivors(record, later, patch)
    return Battle(patch, record.ours.turn, ours, theirs, result, record.seed, wins, survivors)


@cache
def _has_whole_games(patch: str) -> bool:
    """The patches of 2022 are modelled only for turn 1."""
    return patch in patch_names() and bool(pack_rules(patch, DEFAULT_PACK).later_foods)


def _fill(game: Game, replay: schema.Replay, players: set[str | None]) -> None:
    players |= {replay.user_id, replay.user_name}
    records = list(_recorded(replay))
    met = [each for _, record in records for each in (record.user, record.opponent) if each]
    players |= {text for each in met for text in (each.id, each.name)}
    game.match_id = replay.match_id
    game.mode = "arena" if replay.mode == schema.ARENA else "versus"
    if not records:
        raise SapsimError("the replay holds no battle")
    if not all(version for version, _ in records):
        raise SapsimError("the replay does not name its patch")
    patches = [f"0.{version}" for version, _ in records]
    game.patch = patches[0]
    battles = [record for _, record in records]
    game.turns = list(turns_of(replay, patches, battles))
    if any(board.wacky is not None for each in battles for board in (each.ours, each.theirs)):
        raise SapsimError(SPECIAL_RULES)
    if lacking := sorted(patch for patch in {*patches} if not _has_whole_games(patch)):
        game.patch = lacking[0]
        raise SapsimError(f"{LACKS_PATCH} {game.patch}")
    wins = 0
    for patch, record, later in zip(patches, battles, [*battles[1:], None], strict=True):
        try:
            game.battles.append(_battle(patch, record, later, wins))
        except SapsimError as error:
            game.unread.append((max(min(record.ours.turn, MAX_COUNT), 0), str(error)))
        wins += schema.RESULTS.get(record.outcome) == "win"


def game_in(content: bytes) -> Game:
    """It has no name. What keeps the whole file from being read is raised."""
    _fill(game := Game(""), _load(content), set())
    return game


def read_game(path: Path) -> Game:
    """The battles of one file. What cannot be read is listed with its reason, and never raised."""
    game, players = Game(path.name.encode(errors="replace").decode()), set[str | None]()
    try:
        players.update(players_in(content := content_of(path)))
        game.content = _number_for(repr(replay := _load(content)).encode())
        _fill(game, replay, players)
    except SapsimError as error:
        game.skipped = str(error)
    game.file = without_players(game.file, players)
    return game
