"""Find a rule set's league, or the rules of its runs."""

from pathlib import Path

from sapsim import store
from sapsim.errors import NotMade
from sapsim.league.summary import Summary
from sapsim.rules.listed_packs import as_typed
from sapsim.rules.model import Rules
from sapsim.rules.patches import load_rules
from sapsim.rules.whole_runs import cut_for_runs
from sapsim.store.files import checksum
from sapsim.store.folder import File, Folder
from sapsim.store.locate import Where, name_tree, patch_file_in
from sapsim.store.outdated import outdated, remake_command, warn
from sapsim.store.provenance import PROVENANCE

KEPT = "kept"  # the subfolder of league/ that has each finished league


class LeagueFiles(Folder):
    """The league that a tree's commands use, in its `league_folder`, or one that it keeps."""

    agent = File("agent.zst")
    teams = File("teams.parquet")
    pets = File("pets.csv")
    curve = File("curve.csv")
    summary = File("summary.json")

    @property
    def report(self) -> Path:
        return self.folder / "report.html"

    @property
    def name(self) -> str:
        """That of its folder under kept/. It is empty unless the league is finished."""
        return self.record.training.name if self.record and self.record.training else ""

    def checksums(self) -> dict[str, str]:
        paths = (self.folder / name for name in RESULT_FILES)
        return {path.name: checksum(path) for path in paths if path.exists()}

    def read_summary(self) -> Summary:
        return store.read_json(self.summary, Summary)


RESULT_FILES = ("rules.json", "agent.zst", "teams.parquet", "pets.csv", "curve.csv", "summary.json")
KEPT_FILES = (*RESULT_FILES, PROVENANCE)


def find_league(patch: object, pack: object, variant: str | None, results: Where) -> LeagueFiles:
    """A league that has run. If there is none, the error says how to make it."""
    tree = name_tree(patch, pack, variant, results)
    files = LeagueFiles(tree.league_folder)
    if not files.name:
        if kept := sorted(path.parent.name for path in files.folder.glob(f"{KEPT}/*/{PROVENANCE}")):
            command = f"sapsim leagues use {kept[0]}"
            raise NotMade(f"{tree.folder} has no league in use. Choose one, as with:", command)
        cut_for_runs(load_rules(patch, pack, whole=True))  # says so if it cannot play runs
        command = remake_command(str(patch).strip(), as_typed(pack), variant, target="league")
        raise NotMade(f"the league of {tree.folder} has not run yet. Run it with:", command)
    warn(outdated(files, patch_file_in(patch)))
    return files


def find_run_rules(patch: object, pack: object, variant: str | None, results: Where) -> Rules:
    """Only a variant needs a league, which has its rules stored."""
    if variant:
        return find_league(patch, pack, variant, results).read_rules()
    return cut_for_runs(load_rules(patch, pack, whole=True))
