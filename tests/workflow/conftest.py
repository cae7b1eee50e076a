import pytest
from filelock import FileLock

from .harness import TWO_TREES, Project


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


@pytest.fixture
def project(finished, tmp_path):
    """A copy of `finished`, to change at will."""
    return finished.copy(tmp_path / "project")


@pytest.fixture
def fresh(tmp_path):
    """A checkout in which nothing has run."""
    return Project.check_out(tmp_path / "project")
