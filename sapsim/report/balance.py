"""balance.html, balance.csv and balance_ranking.csv."""

from pathlib import Path
from typing import Any

import yaml

from sapsim.report.render import write_page
from sapsim.store.frames import write_frame
from sapsim.turn1.balance.numbers import value_text
from sapsim.turn1.balance.ranking import Ranking, Row, item_table, rank_table, rankings
from sapsim.turn1.balance.records import Balance

PAGE, ITEMS, RANKS = "balance.html", "balance.csv", "balance_ranking.csv"


def _as_config(row: Row) -> str:
    """The `variants` entry that makes a change's full tree."""
    assert row.change
    variant = yaml.safe_dump(row.change.as_variant(), default_flow_style=True, width=1000).strip()
    return f"variants:\n  {row.balance.rules.variant}: {variant}"


def _section(ranking: Ranking) -> dict[str, Any]:
    """The heat maps' columns, the plain rules' strongest pet first, and each row's cells."""
    columns: dict[str, Any] = {}
    for row in ranking.rows:
        rules = row.balance.rules
        for item in sorted(row.balance.items, key=lambda item: -(item.worth or 0)):
            entry = (rules.foods if item.is_food else rules.pets)[item.name]
            columns.setdefault(item.name, (item.is_food, entry.emoji))
    names = sorted(columns, key=lambda name: columns[name][0])
    items = [item for row in ranking.rows for item in row.balance.items]
    imbalances = [row.balance.imbalance.found for row in ranking.rows if row.balance.imbalance]
    best = next((row for row in ranking.changes if row.rank == 1 and row.change), None)
    return {
        "ranking": ranking,
        "rules": ranking.plain.balance.rules,
        "columns": [(name, columns[name][1]) for name in names],
        "cells": [(row, {item.name: item for item in row.balance.items}) for row in ranking.rows],
        "most": {
            "worth": max((abs(item.worth) for item in items if item.worth), default=1),
            "share": max((item.share for item in items if item.share), default=1),
            "imbalance": max(imbalances, default=0) or 1,
        },
        "config": _as_config(best) if best else "",
    }


def write_answer(balances: list[Balance], folder: Path) -> list[Ranking]:
    ranked = rankings(balances)
    write_page(
        folder / PAGE,
        "balance.html",
        sections=list(map(_section, ranked)),
        value_text=value_text,
        has_leagues=(folder / "leagues.html").exists(),
        items_file=ITEMS,
        ranks_file=RANKS,
    )
    write_frame(folder / RANKS, rank_table(ranked))
    write_frame(folder / ITEMS, item_table(ranked))
    return ranked
