"""Teams as people type them. The command line and the report's search must read each alike.

Each entry is a ranked team of a tree that the tests make, what a search for it asks of a team's
pets, and its spellings. The pets are patterns, and each must fit another pet of the team.
"""

import re
from itertools import permutations

SMALL_TREE = [
    (
        "ant 3/2, ant 2/1",
        ["ant 3/2", "ant 2/1"],
        ["ANT 3/2 and Ant 2/1", "ant3/2; ant (2 / 1)", "3/2 ant | ant: 2/1 L1.", "🐜 3/2 🐜 2/1"],
    ),
    (
        "ant 2/1, otter 1/2, cricket 1/2",
        ["ant", "otter", "cricket"],
        [
            "ant, otter, cricket",
            "ant and otter and cricket",
            "ant & otter, and cricket.",
            "  Ant ;OTTER|\tcricket ",
            "['ant', 'otter', 'cricket']",
            "\ufeff\u201cant,\u00a0otter\uff0ccricket\u201d",
            "1x ant, one otter, cricket x1",
            "🐜🦦🦗",
            "🐜 ant, otter 🦦, 🦗Cricket",
        ],
    ),
    (
        "ant 2/1, ant 2/1, mosquito 2/2",
        ["ant", "ant", "mosquito"],
        [
            f"{two}, mosquito"
            for two in (
                *("two ants", "2 ants", "Two Ants", "2x ant", "2 X ant", "2\u00d7ant", "2*ant"),
                *("ant x2", "ant x 2", "ant*2", "ant, ants", "2x 🐜", "🐜x2", "🐜🐜", "2 🐜"),
            )
        ],
    ),
    (
        "mosquito 2/2, mosquito 2/2, mosquito 2/2",
        ["mosquito 2/2"] * 3,
        ["3 mosquitoes 2/2", "three mosquitos 2/2", "mosquito 2/2 x 3", "3x 2/2 mosquito"],
    ),
    (
        "cricket 1/2 honey, ant 2/1",
        ["cricket .* honey", "ant"],
        [
            f"{cricket}, ant"
            for cricket in (
                *("cricket honey", "cricket with honey", "Cricket w/ Honey", "cricket + honey"),
                *("cricket (honey)", "honey cricket", "cricket holding honey", "🦗🍯"),
            )
        ],
    ),
    (
        "ant 4/3 L2",
        ["ant .* L2"],
        ["ant l2", "ant lvl 2", "level 2 ant", "level-2 ant", "ant (Lv. 2)", "ant xp2"],
    ),
]

# Searches that are not a whole team.
SEARCHES = {
    "ant and otter": ["ant", "otter"],
    "a cricket": ["cricket"],
    "two ants and an otter": ["ant", "ant", "otter"],
    "ant 3 atk 2 hp": ["ant 3/2"],
    "two ants": ["ant", "ant"],
    "2 ants": ["ant", "ant"],
    "ant x2": ["ant", "ant"],
    "ant 3/2, ant": ["ant 3/2", "ant"],
    "otter; mosq": ["otter", "mosquito"],
    "ant 3/": ["ant 3/."],
    "lvl 2": [".* L2"],
    "ant lvl 1": [r"ant \S+(?! L)"],
    "with honey": [".* honey"],
    "🍯": [".* honey"],
}


def holding(teams, patterns):
    """The teams in which each pattern fits the beginning of another pet."""

    def fits(team):
        pets = team.split(" [")[0].split(", ")
        return any(
            all(
                re.match(rf"{pattern}( |$)", pet)
                for pattern, pet in zip(patterns, some, strict=True)
            )
            for some in permutations(pets, len(patterns))
        )

    return list(filter(fits, teams))
