"""Killed runs, damaged files and full disks."""

import errno
import shlex
import shutil
import subprocess
from unittest.mock import Mock

import pytest

from sapsim import store
from sapsim.compiler import kernel_cache
from sapsim.errors import SapsimError
from sapsim.store import Tree

from .harness import (
    SNAKEMAKE,
    TABLES,
    TURTLE,
    TURTLE_ONLY,
    TWO_TREES,
    call,
    environment,
    jobs_in,
    kill_at,
)

RANKING = TABLES[:2]


@pytest.mark.slow
def test_the_same_command_resumes_after_a_kill_at_any_stage(fresh, finished):
    fresh.write("config/config.yaml", TWO_TREES)
    for log in ("shop-2", "teams", "aggregate"):
        kill_at(fresh, log)

    # One chunk is finished, and the other is killed as it is fought again.
    for name in ("chunk-1-of-2.zst", "battles-1-of-2.log"):
        fresh.made(name).unlink()
    kept = fresh.made("chunk-0-of-2.zst").stat().st_mtime_ns
    for log in ("battles-1-of-2", "solve", "report"):
        kill_at(fresh, log)
    half_written = fresh.made("report.log").with_name(".report.html.123.partial")
    half_written.write_text("<html")

    assert ("battles", TURTLE) not in jobs_in(fresh.run(*TURTLE_ONLY))
    assert fresh.tables() == finished.tables()
    assert fresh.made("chunk-0-of-2.zst").stat().st_mtime_ns == kept
    assert Tree(fresh.results / TURTLE).report.exists() and not half_written.exists()


@pytest.mark.slow
def test_two_runs_at_once_do_no_harm(project, finished):
    """Either may fail, since Snakemake deletes the outputs of a job that it starts."""
    shutil.rmtree(project.results / TURTLE)
    command = [*SNAKEMAKE, "-j1", "leaderboards", *TURTLE_ONLY]
    quiet = {"cwd": project.folder, "env": environment(), "stderr": subprocess.DEVNULL}
    for run in [subprocess.Popen(command, **quiet) for _ in range(2)]:
        run.wait()
    project.run("leaderboards", *TURTLE_ONLY)
    assert project.tables(names=RANKING) == finished.tables(names=RANKING)


NO_LOCKS = """
import errno, fcntl, os

def flock(*_):
    raise OSError(errno.{0}, os.strerror(errno.{0}))

fcntl.flock = flock
"""


@pytest.mark.slow
@pytest.mark.parametrize("error", ["ENOSYS", "ENOLCK"])
def test_a_disk_without_locks(project, finished, error):
    (site := project.folder / "site").mkdir()
    project.write("site/sitecustomize.py", NO_LOCKS.format(error))
    (chunk := project.made("chunk-0-of-2.zst")).unlink()
    project.run(chunk.relative_to(project.folder), PYTHONPATH=site)
    assert chunk.read_bytes() == finished.made(chunk.name).read_bytes()


def test_the_wait_for_a_kernel_is_announced_and_ends(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(kernel_cache, "QUIET_SECONDS", 0)
    monkeypatch.setattr(kernel_cache, "WAIT_SECONDS", 0)
    with kernel_cache.compile_lock(tmp_path):
        assert capsys.readouterr().err == ""
        with kernel_cache.compile_lock(tmp_path):
            assert f"Waiting for the job that holds {tmp_path / 'lock'}" in capsys.readouterr().err


@pytest.mark.parametrize("number", [errno.ENOSYS, errno.ENOLCK])
def test_a_kernel_is_compiled_on_a_disk_without_locks(tmp_path, monkeypatch, capsys, number):
    flock = Mock(side_effect=OSError(number, "no locks here"))
    monkeypatch.setattr("fcntl.flock", flock)
    with kernel_cache.compile_lock(tmp_path):
        assert flock.called and capsys.readouterr().err == ""


def cut_short(content):
    return content[: len(content) // 2]


def one_bit_off(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


@pytest.mark.slow
def test_a_damaged_file_is_named_and_the_remedy_works(project, finished):
    damages = {
        project.results / TURTLE / "rules.json": lambda text: text.replace(b": 6", b": 5"),
        project.made("teams.zst"): one_bit_off,
        project.made("chunk-0-of-2.zst"): cut_short,
    }
    ranking = ("leaderboards", *TURTLE_ONLY)
    for path, damage in damages.items():
        path.write_bytes(damage(path.read_bytes()))
        output = project.run(*ranking, ok=False)
        assert f"Error: {path.relative_to(project.folder)} " in output
        assert "Delete this file" in output
        path.unlink()
        project.run(*ranking)
        assert project.tables() == finished.tables()


def test_no_cut_and_no_flipped_bit_gives_other_records(tmp_path):
    path, records = tmp_path / "numbers.zst", [list(range(50)), [7] * 50]
    store.write_records(path, "numbers", records)
    whole = path.read_bytes()
    for at in range(len(whole)):
        for content in (whole[:at], whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :]):
            path.write_bytes(content)
            try:
                assert list(store.read_records(path, "numbers", list[int])) == records
            except SapsimError as error:
                assert str(path) in str(error)


@pytest.mark.slow
def test_a_full_disk_is_named(fresh):
    """`results` is a real file system of one page, which only this test's processes see."""
    private = ("unshare", "--mount", "--map-root-user", "sh", "-c")
    mount = "mount -t tmpfs -o size=4k none results"
    fresh.results.mkdir()
    if not shutil.which("unshare") or subprocess.call([*private, mount], cwd=fresh.folder):
        pytest.skip("this user cannot mount a small file system")
    run = shlex.join([*SNAKEMAKE, "-j1", f"results/{TURTLE}/census.csv", "--config"])
    script = f"{mount} && printf x > results/filler && {run} patch=tiny.yaml"
    output = call(*private, script, cwd=fresh.folder, ok=False)
    assert f"cannot write results/{TURTLE}/" in output and "No space left on device" in output
    assert "Free some space" in output
