"""`sapsim run` and `sapsim serve` from an installed package, in an empty folder.

Each environment is new, but borrows this one's libraries, so that the tests need no network.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest
from live_page import play_a_turn, serving, watch_a_battle

from .harness import HOMELESS_CACHE, TABLES, TINY, TURTLE, call, environment, tables

pytestmark = pytest.mark.slow

OFFLINE = ("--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir")


def install(folder, what):
    """The `sapsim` command of a new environment."""
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    call(folder / "bin/python", "-m", "pip", "install", "--ignore-installed", *OFFLINE, what)
    assert (packages / "sapsim/workflow/shipped/Snakefile").exists()
    return folder / "bin/sapsim"


@pytest.fixture
def work(tmp_path):
    (tmp_path / "tiny.yaml").write_text(TINY)
    # UTF-16, as PowerShell writes it, is more than Snakemake itself can read.
    (tmp_path / "mine.yaml").write_text("patch: tiny.yaml\nchunks: 1\n", "utf-16")
    (tmp_path / "empty").mkdir()
    return tmp_path / "empty"


def bound_by_permissions():
    """A prefix for commands, without which root could write to anything."""
    if os.geteuid():
        return ()
    if not shutil.which("setpriv"):
        pytest.skip("root needs setpriv to be bound by file permissions")
    return ("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")


def test_a_wheel_with_a_read_only_install_and_home(
    fresh, finished, cold_start, work, tmp_path, request
):
    call(sys.executable, "-m", "build", "--no-isolation", cwd=fresh.folder)  # by way of the sdist
    (wheel,) = fresh.folder.glob("dist/*.whl")
    place, home = tmp_path / "Bob's env", tmp_path / "home"
    scratch = tmp_path / "a temporary folder whose name is too long for the path of a socket"
    sapsim = (*bound_by_permissions(), install(place, wheel))
    shutil.rmtree(fresh.folder)
    home.mkdir()
    scratch.mkdir()
    variables = {"HOME": home, "TMPDIR": scratch}
    variables |= dict.fromkeys(
        ("XDG_CACHE_HOME", "SAPSIM_CACHE", "NUMBA_CACHE_DIR", "PYTHONPATH"), ""
    )
    call("chmod", "-R", "a-w", place, home)
    request.addfinalizer(lambda: call("chmod", "-R", "u+w", place, home))

    options = ("--configfile", work.parent / "mine.yaml", "--cores", 2)
    work = cold_start.folder / "elsewhere"  # which holds nothing but the battle kernel
    assert "(100%) done" in call(*sapsim, "run", *options, cwd=work, **variables)
    assert tables(work / "results" / TURTLE) == finished.tables()
    assert (work / "results" / TURTLE / "report.html").exists()
    assert not list(home.iterdir())
    assert list(cold_start.folder.glob(f"{HOMELESS_CACHE}/optimise-*/*/*.nbc"))  # by this run

    browser = request.getfixturevalue("browser")  # without which only the rest is skipped
    variables["SAPSIM_CACHE"] = cold_start.folder / HOMELESS_CACHE
    with serving(sapsim, "--patch", "tiny", cwd=work, env=environment(**variables)) as address:
        page = browser.new_page(base_url=address)
        watch_a_battle(page)
        play_a_turn(page, ["ant", "cricket", "mosquito", "apple"])


def test_a_git_url(fresh, finished, work, tmp_path):
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org")
    for arguments in (("init",), ("add", "."), ("commit", "--no-gpg-sign", "-m", "All")):
        call(*git, *arguments, cwd=fresh.folder)
    commit = call("git", "rev-parse", "HEAD", cwd=fresh.folder).strip()
    sapsim = install(tmp_path / "env", f"git+{fresh.folder.as_uri()}")
    shutil.rmtree(fresh.folder)

    plan = call(sapsim, "run", "-n", "--configfile", "all-packs", "--pack", "Star", cwd=work)
    assert "results/0.46-star/report.html" in plan and not (work / "results").exists()

    command = [sapsim, "run", "--json", "-j2", "--patch", "../tiny.yaml", "leaderboards"]
    command += ["--configfile", "../mine.yaml"]
    done = subprocess.run(command, cwd=work, env=environment(), capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
    assert tables(work / "results" / TURTLE, TABLES[:2]) == finished.tables(names=TABLES[:2])
    assert commit in (work / "results" / TURTLE / "provenance.json").read_text()
