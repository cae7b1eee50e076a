"""Reading the game's replay files, and sharing them among chunks."""

import json
from pathlib import Path

import pytest
from replay_files import PRIVATE, RIVAL, USER, board, number, replay, write_replay

from sapsim.errors import SapsimError
from sapsim.replays.folder import chunks_of, find_replays
from sapsim.replays.games import read_game
from sapsim.replays.packs import all_pets
from sapsim.replays.players import without_players
from sapsim.rules.ids import ids
from sapsim.rules.patches import latest_patch

PLAIN = (board("ant"), board("pig"), "draw", 1)


def pet(species, attack, health, **more):
    stats = {"At": {"Perm": attack}, "Hp": {"Perm": health}}
    return {"Enu": number("pets", species), "Lvl": 1, **stats, **more}


def game_of(tmp_path, *pets, **more):
    ours = {"Tur": 3, "Mins": {"Items": [None] * (5 - len(pets)) + list(pets)}, **more}
    return read_game(write_replay(tmp_path / "game.json", [(ours, board("pig", 3), "win", 1)]))


def test_a_board_is_read_by_the_games_own_numbers(tmp_path):
    ant = {"Lvl": 2, "Exp": 3, "At": {"Perm": 4, "Temp": 1}, "Hp": {"Perm": 6}, "Perk": 0}
    rabbit = {"Enu": 60, "At": {"Perm": 1}, "Hp": {"Perm": 2}, "Mana": 2, "SpCT": 1, "SeV": 3}
    rabbit["Abil"] = [{"Enu": 72, "Nat": True, "TrCo": 2}]
    counts = {"Rold": 2, "MiSu": 1, "GoSp": 300, "TrTT": 4, "MSFL": 5, "PrOu": 2, "Pack": 6}
    toy = {"Items": [None, {"Enu": 645, "Lvl": 2}]}
    (battle,) = game_of(tmp_path, rabbit, None, ant, None, Rel=toy, **counts).battles
    assert (battle.patch, battle.turn, battle.ours.pack) == ("0.45", 3, "unicorn")
    assert str(battle.ours.team) == (
        "ant 5/6 L2 coconut xp3, _, rabbit 1/2 mana2 used2 value3 eaten1 "
        "[evil-book L2, rolls 2, summons 1, spent 99, transforms 4, sold 5, lost, back]"
    )


PREY = {"Lsts": {"WhiteWhaleAbility": [{"Enu": 266}]}}
LESSONS = [{"Enu": 396, "Grop": 1}, {"Enu": 683, "Grop": 1}, {"Enu": 382, "Grop": 2}]


@pytest.mark.parametrize(
    ("pets", "text"),
    [
        ([pet("beluga-whale", 3, 8, MiMs=PREY)], "beluga-whale 3/8 swallowed:warthog"),
        ([pet("ant", 3, 8, MiMs=PREY)], "ant 3/8"),
        ([pet("tuna", 3, 5, HrtC=1, Pow={"TunaAbility": 4})], "tuna 3/5 hurts4"),
        ([pet("slime", 3, 5, Pow={"SlimeAbility": 5})], "slime 3/5 battles5"),
        ([pet("wolverine", 5, 7, Abil=[{"Nat": True, "Char": 7}])], "wolverine 5/7 counted3"),
        ([pet("ant", 2, 2, Perk=22, PeDM=2, PeDu=1)], "ant 2/2 lemon worn1"),
        ([pet("ant", 2, 2, Perk=22, PeDM=3, PeDu=3)], "ant 2/2 lemon spare1"),
        ([pet("shima-enaga", 2, 2, AbDi=True)], "shima-enaga 2/2 tally1"),
        ([pet("cyclops", 2, 5, Pow={"CyclopsAbility": 1})], "cyclops 2/5 tally1"),
        ([pet("ox", 1, 3, AbDi=True)], "ox 1/3 used1"),
        ([pet("parrot", 4, 2, Abil=[{"Enu": 17}])], "parrot 4/2 copy:deer"),
        ([pet("abomination", 6, 5, Abil=LESSONS)], "abomination 6/5 copy:phoenix copy:hydra"),
        ([pet("chameleon", 4, 4, Abil=[{"Enu": 540}])], "chameleon 4/4"),
        (
            [
                pet("parrot", 4, 2, Abil=[{"Enu": 9999}]),
                pet("ox", 1, 3, Abil=[{"Enu": 9999, "Nat": True}]),
            ],
            "ox 1/3, parrot 4/2 copy:ox",
        ),
    ],
)
def test_what_a_pet_carries(tmp_path, pets, text):
    assert str(game_of(tmp_path, *pets).battles[0].ours.team) == text


@pytest.mark.parametrize(
    ("pets", "more", "reason"),
    [
        ([{"Enu": 9999}], {}, "pet number 9999 is unknown"),
        ([pet("parrot", 4, 2, Abil=[{"Enu": 9999}])], {}, "ability number 9999 is unknown"),
        ([pet("ant", 2, 2, AbDi=True)], {}, "ant has lost its ability"),
        ([pet("ant", 2, 900)], {}, "health must be from 1 to 50"),
        ([pet("ant", 2, 2)] * 6, {}, "5 places"),
        ([], {"Rel": {"Items": [{"Enu": 645}, {"Enu": 491}]}}, "two toys"),
        ([], {"Pack": 4}, "the weekly pack's pets are not listed"),
        ([], {"Tur": 150}, "the turn must be"),
    ],
)
def test_a_battle_that_cannot_be_said_is_skipped_with_its_reason(tmp_path, pets, more, reason):
    game = game_of(tmp_path, *pets, **more)
    assert (game.battles, game.skipped) == ([], None)
    assert reason in game.unread[0][1]


WHOLE = json.dumps(replay([PLAIN]))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "not JSON"),
        (WHOLE[:-40], "cut short"),
        ("[" * 100_000, "not JSON"),
        (json.dumps({"Title": USER["DisplayName"]}), "not a replay"),
        (json.dumps({"Actions": [{"Battle": USER["DisplayName"]}]}), "damaged"),
        (json.dumps(replay([])), "holds no battle"),
        (json.dumps(replay([PLAIN], version=None)), "does not name its patch"),
        (json.dumps(replay([PLAIN], version=31)), "sapsim lacks patch 0.31"),
        (json.dumps(replay([PLAIN], version=16)), "sapsim lacks patch 0.16"),
        (json.dumps(replay([(board("ant", Wacky=325), *PLAIN[1:])])), "special rules"),
    ],
    ids=range(10),
)
def test_a_file_is_skipped_with_a_reason_that_quotes_nothing(tmp_path, content, reason):
    (tmp_path / "game.json").write_text(content)
    game = read_game(tmp_path / "game.json")
    assert reason in game.skipped
    assert not game.battles and not any(text in repr(game) for text in PRIVATE)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(tmp_path, encoding):
    (tmp_path / "game.json").write_text(WHOLE, encoding=encoding)
    assert len(read_game(tmp_path / "game.json").battles) == 1


def test_a_cuckoo_chick_of_0_44_can_have_grown(tmp_path):
    grown = board("ant 3/3 L2")
    grown["Mins"]["Items"][4]["Enu"] = number("pets", "cuckoo-chick")
    path = write_replay(tmp_path / "a.json", [(grown, board("pig"), "draw", 1)], version=44)
    assert str(read_game(path).battles[0].ours.team) == "cuckoo-chick 3/3 L2"


def test_a_game_that_outlasts_a_patch_has_each_battle_under_its_own(tmp_path):
    actions = replay([PLAIN], version=44)["Actions"] + replay([PLAIN])["Actions"]
    (tmp_path / "game.json").write_text(json.dumps({"Actions": actions}))
    assert [each.patch for each in read_game(tmp_path / "game.json").battles] == ["0.44", "0.45"]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("match-7.json", "match-7.json"),
        ("wilhelmina_vs_Bartholomew2.json", "player_vs_player2.json"),
        (f"{USER['Id']}.json", "player.json"),
    ],
)
def test_a_files_name_loses_its_players(tmp_path, name, shown):
    assert read_game(write_replay(tmp_path / name, [PLAIN])).file == shown


@pytest.mark.parametrize(
    ("player", "name", "shown"),
    [
        ("Kai", "Kai2026-01-29", "player2026-01-29"),
        ("Kai", "LeoVsKaiToday", "LeoVsplayerToday"),
        ("Kai", "Kaiser's bonkai", "Kaiser's bonkai"),
        ("小明", "小明的比赛", "player的比赛"),
        ("José Núñez", "Jose_Nunez", "player"),
        ("Big Walrus", "Big%20Walrus", "player"),
        ("Wumpus#1234", "Wumpus_game", "player_game"),
    ],
)
def test_a_name_is_known_inside_a_files_name(player, name, shown):
    assert without_players(f"{name}.json", [player]) == f"{shown}.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_that_is_cut_short_loses_them_too(tmp_path, monkeypatch, encoding):
    monkeypatch.setitem(RIVAL, "DisplayName", "Zoë")
    path = tmp_path / f"Wilhelmina, Zoë and {RIVAL['Id']}.json"
    path.write_text(json.dumps(replay([PLAIN]))[:-40], encoding=encoding)
    assert read_game(path).file == "player, player and player.json"


@pytest.mark.parametrize("name", ["Anna_Lee-1", "anna.lee-1", "Jose\u0301phine-1", "Third-1"])
def test_a_name_is_known_however_it_is_saved_and_whoever_was_fought(tmp_path, monkeypatch, name):
    monkeypatch.setitem(RIVAL, "DisplayName", "Anna Lee")
    game = replay([PLAIN])
    lobby = {"Opponents": [{"DisplayName": "Jos\u00e9phine"}, {"DisplayName": "Third"}]}
    game["Actions"].append({"Mode": json.dumps(lobby)})
    (path := tmp_path / f"{name}.json").write_text(json.dumps(game))
    assert read_game(path).file == "player-1.json"


def test_an_absurd_turn_is_skipped_under_a_number_that_a_table_holds(tmp_path):
    battle = (board("ant", 2**70), board("ant", 2**70), "draw", 1)
    ((turn, _),) = read_game(write_replay(tmp_path / "game.json", [battle])).unread
    assert 0 <= turn < 2**31


def test_every_number_names_something_of_ours():
    rules, names = all_pets(latest_patch()), ids()
    assert {*names.pets.values(), *names.abilities.values()} <= {*rules.pets}
    assert {*names.perks.values()} <= {*rules.perks} and {*names.toys.values()} == {*rules.toys}
    assert {name for name, pet in rules.pets.items() if not pet.token} <= {*names.pets.values()}


def test_a_new_file_changes_one_chunk():
    files = [Path(f"game-{n}.json") for n in range(200)]
    for count in range(150, 200):
        before, after = ({*map(tuple, chunks_of(files[:n], 20))} for n in (count, count + 1))
        assert len(before - after) <= 1 and max(map(len, after)) <= 20
    assert sorted(path for chunk in after for path in chunk) == sorted(files)


def test_replays_are_found_at_any_depth(tmp_path):
    for folder, message in (tmp_path / "none", "is not a folder"), (tmp_path, "holds no .json"):
        with pytest.raises(SapsimError, match=message):
            find_replays(folder)
    files = {write_replay(tmp_path / name, []) for name in ("a.json", "b.json/c/[d].JSON")}
    assert {*find_replays(tmp_path)} == files


def test_linked_folders_are_followed_once(tmp_path):
    for name in "in/a.json", "more/b.json":
        write_replay(tmp_path / name, [])
    for link, target in ("in/more", "more"), ("more/back", "in"):
        (tmp_path / link).symlink_to(tmp_path / target)
    assert sorted(path.name for path in find_replays(tmp_path / "in")) == ["a.json", "b.json"]


def test_a_broken_link_is_listed_as_skipped(tmp_path):
    (tmp_path / "gone.json").symlink_to(tmp_path / "nowhere")
    assert [read_game(path).skipped for path in find_replays(tmp_path)] == [
        "the file cannot be opened"
    ]
