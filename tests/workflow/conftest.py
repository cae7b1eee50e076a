import pytest
from filelock import FileLock

from .harness import HOMELESS_CACHE, TURTLE_ONLY, TWO_TREES, Project


@pytest.fixture(scope="session")
def finished(results_folder):
    """A checkout in which the whole workflow has run on two tiny trees. Tests must not alter it."""
    folder = results_folder.parent / "finished"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            project = Project.check_out(folder.with_name("unfinished"))
            project.write("config/config.yaml", TWO_TREES)
            project.run()
            project.folder.rename(folder)
    return Project(folder)


@pytest.fixture(scope="session")
def cold_start(finished):
    """A copy of `finished` in which eight jobs have started at once on an empty kernel cache.

    It has what they printed in `output.txt`. The cache is where `sapsim run` keeps it when it
    works in `elsewhere/` without a home, so that another test needs no compilation of its own.
    """
    folder = finished.folder.with_name("cold-start")
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            project, cache = finished.copy(folder), folder / HOMELESS_CACHE
            arguments = ("leaderboards", *TURTLE_ONLY, "chunks=8")
            project.write("workflow/scripts/compile.py", "")  # as on a node with its own cache
            project.write("output.txt", project.run(*arguments, cores=8, SAPSIM_CACHE=cache))
    return Project(folder)


@pytest.fixture
def project(finished, tmp_path):
    """A copy of `finished`, to change at will."""
    return finished.copy(tmp_path / "project")


@pytest.fixture
def fresh(tmp_path):
    """A checkout in which nothing has run."""
    return Project.check_out(tmp_path / "project")
