"""Tables that people have opened in a spreadsheet, in trees with digests and in one without."""

import csv
import shutil
from pathlib import Path

import polars as pl
import pyarrow.parquet
import pytest
from click.testing import CliRunner
from experiment import rank_teams, solve_tree

import sapsim
from sapsim.cli import main
from sapsim.formats.field import read_field
from sapsim.formats.tables import read_table
from sapsim.report.page import write_report
from sapsim.rules.patches import load_rules
from sapsim.store import Tree
from sapsim.store.frames import read_cross_play, read_parquet, write_parquet
from sapsim.store.tables import CROSS_PLAY, digest_file, write_table

FORMAT_1 = Path(__file__).parent / "format-1"
TABLES = ("leaderboard", "census", "build_chance", "equilibrium")


@pytest.fixture(scope="module")
def with_digests(tmp_path_factory):
    tree = Tree(tmp_path_factory.mktemp("tables") / "tiny-turtle")
    rank_teams(load_rules(FORMAT_1 / "tiny.yaml"), tree)
    solve_tree(tree)
    return tree.folder


@pytest.fixture(params=["with digests", "without"])
def original(request, with_digests):
    return with_digests if request.param == "with digests" else FORMAT_1 / "results/tiny-turtle"


@pytest.fixture
def tree(original, tmp_path):
    return Tree(shutil.copytree(original, tmp_path / "results" / original.name))


def rows_of(path):
    with open(path, newline="") as file:
        return list(csv.reader(file))


def save(path, rows):
    with open(path, "w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def save_as_a_spreadsheet_would(path):
    """In another order, with a column of notes, a BOM, quotes, CRLF, and no trailing zeros."""
    header, *rows = rows_of(path)
    rows = [[c.rstrip("0").rstrip(".") if c[:2] in ("0.", "1.") else c for c in r] for r in rows]
    with open(path, "w", newline="", encoding="utf-8-sig") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_ALL)
        writer.writerows([*row[::-1], "note"] for row in (header, *rows[::-1]))
        writer.writerow([""] * (len(header) + 1))


def answers(tree):
    where = ("--patch", "tiny", "--results", str(tree.folder.parent), "--json")
    asked = (["top"], ["team", "ant 3/2"], ["advise", "--shop", "ant, ant, cricket, apple"])
    printed = [CliRunner().invoke(main, [*question, *where]) for question in asked]
    assert [result.exit_code for result in printed] == [0, 0, 0]
    results = sapsim.load(tree.folder)
    write_report(tree)
    tables = [getattr(results, name).rows() for name in TABLES]
    return [r.stdout for r in printed], tables, results.win.tolist(), tree.report.read_bytes()


def test_no_answer_depends_on_how_the_tables_were_saved(tree):
    before = answers(tree)
    for name in TABLES:
        save_as_a_spreadsheet_would(getattr(tree, name))
    assert answers(tree) == before


def last_row_lost(rows):
    return rows[:-1]


def every_row_lost(rows):
    return rows[:1]


def a_row_twice(rows):
    return [*rows[:-1], rows[1]]


def one_column_sorted_alone(rows):
    header, *body = rows
    place = header.index("team" if "team" in header else "teams")
    for row, cell in zip(body, [row[place] for row in reversed(body)], strict=True):
        row[place] = cell
    return [header, *body]


def a_figure_changed(rows):
    rows[1][-1] = "0.75" if "." in rows[1][-1] else "75"
    return rows


def figures_rounded(rows):
    return [[cell[:6] if cell.startswith("0.") else cell for cell in row] for row in rows]


CHANGES = (last_row_lost, every_row_lost, a_row_twice, one_column_sorted_alone, a_figure_changed)
CASES = [(name, change) for name in TABLES for change in CHANGES]
CASES += [(name, figures_rounded) for name in TABLES if name != "census"]


@pytest.mark.parametrize(("name", "change"), CASES)
def test_a_table_with_missing_or_changed_rows_is_named(tree, name, change):
    path = getattr(tree, name)
    if (name, change) == ("census", last_row_lost) and not digest_file(path).exists():
        rows = rows_of(path)[:-3]  # without the depths' files, only a lost team can show
    else:
        rows = change(rows_of(path))
    save(path, rows)
    with pytest.raises(sapsim.SapsimError, match=rf"{name}\.csv is cut short or corrupted"):
        getattr(sapsim.load(tree.folder), name)


def test_semicolons_and_decimal_commas_are_named(tree):
    text = tree.leaderboard.read_text()
    tree.leaderboard.write_text(text.replace(",", ";").replace(".", ","))
    with pytest.raises(sapsim.SapsimError, match=r"leaderboard\.csv"):
        _ = sapsim.load(tree.folder).teams


def test_cross_play_is_checked_too(tmp_path):
    path = tmp_path / "cross_play.csv"
    rows = [("a", "a", 0.4, 0.2, 0.4), ("a", "b", 0.6, 0.1, 0.3)]
    rows += [("b", "a", 0.3, 0.1, 0.6), ("b", "b", 0.5, 0.0, 0.5)]
    write_table(path, CROSS_PLAY, rows)
    written = path.read_bytes()
    save_as_a_spreadsheet_would(path)
    assert read_cross_play(path).rows() == rows
    for change in (last_row_lost, a_row_twice, a_figure_changed):
        path.write_bytes(written)
        save(path, change(rows_of(path)))
        with pytest.raises(sapsim.SapsimError, match=r"cross_play\.csv is cut short"):
            read_cross_play(path)


@pytest.mark.parametrize("read", [lambda path: read_parquet(path).rows(), read_table])
def test_no_flipped_bit_gives_another_parquet_table(tmp_path, read):
    path, frame = tmp_path / "teams.parquet", pl.DataFrame({"turn": [1, 2], "team": ["ant", "pig"]})
    write_parquet(path, frame)
    whole, table, refused = path.read_bytes(), read(path), 0
    for at in range(len(whole)):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1 :])
        try:
            assert read(path) == table  # the bit was one of the checksum's own name
        except sapsim.SapsimError as error:
            refused += str(path) in str(error)
    assert refused > 0.9 * len(whole)


def test_a_comment_is_never_the_header(tmp_path):
    (path := tmp_path / "field.csv").write_text("# From my sheet: turn, team\nant, fish\n")
    assert [row.cells for row in read_table(path).rows] == [["ant, fish"]]
    path.write_text("#,team\n1,ant\n")
    assert read_table(path).columns == ["#", "team"]


def test_a_parquet_table_that_a_user_has_saved_anew_is_read(tmp_path):
    path, frame = tmp_path / "teams.parquet", pl.DataFrame({"turn": [1, 2], "team": ["ant", "pig"]})
    write_parquet(path, frame)
    kept = pyarrow.parquet.read_metadata(path).metadata
    table = pyarrow.parquet.read_table(path).slice(1).replace_schema_metadata(kept)
    pyarrow.parquet.write_table(table, path)
    assert b"sapsim-sha256" in path.read_bytes()
    assert [row.cells for row in read_table(path).rows] == [[2, "pig"]]


@pytest.mark.parametrize("cell", ["#N/A", "#DIV/0!", "#NAME?", "#NV", "#VALUE!"])
def test_a_spreadsheets_error_begins_no_comment(tmp_path, cell):
    (path := tmp_path / "field.csv").write_text(
        f"score,team,turn\n{cell},ant,1\n#TODO!,pig,1", "utf-8"
    )
    assert [entry.team for entry in read_field(path).entries] == ["ant"]


@pytest.mark.parametrize(
    ("header", "meant"),
    [
        ("Turn #,Team,Count", "turn"),
        ("round,team,weight", "turn"),
        ("Turn,Team,Weight (%)", "weight"),
        ("turn,team,Count of games", "weight"),
    ],
)
def test_a_column_that_could_be_the_turn_or_the_weight_is_not_passed_over(tmp_path, header, meant):
    (path := tmp_path / "field.csv").write_text(f"{header}\n1,ant,2\n")
    with pytest.raises(sapsim.SapsimError, match=f"Did you mean '{meant}'"):
        read_field(path)


@pytest.mark.parametrize("pack", packs := ["weekly", "weekly-1a2b3c", "weekly-1a2b3d"])
def test_one_listed_pack_is_no_slip_for_another(pack):
    field = read_field(pl.DataFrame({"team": "ant", "pack": packs}))
    assert field.of_pack(pack).packs == [pack]


def test_other_columns_are_passed_over():
    others = dict.fromkeys(("pet_count", "win chance", "pack_version", "last round"), (2,))
    (entry,) = read_field(pl.DataFrame({"turn": [1], "team": ["ant"], **others})).entries
    assert entry[1:5] == ("ant", 1, "", 1)


@pytest.mark.parametrize("name", ["len", "size", "proportion"])
def test_a_data_frames_count_is_not_passed_over(name):
    with pytest.raises(sapsim.SapsimError, match="Did you mean 'weight'"):
        read_field(pl.DataFrame({"turn": [1], "team": ["ant"], name: [9]}))


def test_joined_files_must_have_one_order_of_columns(tmp_path):
    (path := tmp_path / "f.csv").write_text("turn,team,weight\n1,ant,5\nweight,team,turn\n3,pig,1")
    with pytest.raises(sapsim.SapsimError, match="line 3: this header differs"):
        read_field(path)


@pytest.mark.parametrize("turns", [[1, 2, 3], [1, 1, 9]])
def test_the_index_of_pandas_counts_as_a_column(tmp_path, turns):
    frame = pl.DataFrame({"turn": turns, "team": ["ant", "pig", "fish"]}).to_pandas()
    frame.set_index("turn").to_parquet(path := tmp_path / "f.parquet")
    indexed = [frame.set_index(names) for names in ("turn", ["turn", "team"])]
    for source in path, *indexed, frame.set_index("turn", drop=False):
        assert [entry.turn for entry in read_field(source).entries] == turns


def test_any_kind_of_data_frame_is_a_field():
    columns = {"turn": [1, 2], "team": ["ant", "pig"], "pack": ["star", None]}
    table = pl.DataFrame(columns)
    for frame in table.lazy(), table.to_pandas(), table.to_arrow():
        assert [entry[1:4] for entry in read_field(frame).entries] == [
            ("ant", 1, "star"),
            ("pig", 2, ""),
        ]
