"""Find a rule set's league, or the rules of its runs."""

from pathlib import Path

from msgspec.structs import replace

from sapsim import store
from sapsim.league.summary import Summary
from sapsim.rules.model import Rules
from sapsim.rules.patches import LATEST, load_rules, patch_names
from sapsim.rules.whole_runs import cut_for_runs
from sapsim.store.files import checksum
from sapsim.store.folder import File, Folder
from sapsim.store.locate import Where, find_battle_rules, name_tree, patch_file_in
from sapsim.store.outdated import ALL_RULES, outdated, warn
from sapsim.store.provenance import PROVENANCE

KEPT = "kept"  # the subfolder of league/ that has each finished league


class LeagueFiles(Folder):
    """The league that a tree's commands use, in its `league_folder`, or one that it keeps."""

    agent = File("agent.zst")
    # A league that was trained before the agent was shipped lacks these two.
    field = File("field.parquet")
    all_rules = File(ALL_RULES)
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

    @property
    def has_network(self) -> bool:
        """Whether its agent is of the kind that this version plays."""
        return bool(self.record and self.field.name in self.record.checksums)

    def read_all_rules(self) -> Rules:
        """With the pets of every pack, if the league has kept those."""
        if not self.has_network:
            return self.read_rules()
        rules = store.read_json(self.all_rules, Rules)
        if rules.packs:
            return rules
        # It was stored without them, and met the packs of a built-in patch.
        patch = rules.patch if rules.patch in patch_names() else LATEST
        return replace(rules, packs=load_rules(patch, whole=True).packs)

    def checksums(self) -> dict[str, str]:
        paths = (self.folder / name for name in RESULT_FILES)
        return {path.name: checksum(path) for path in paths if path.exists()}

    def read_summary(self) -> Summary:
        return store.read_json(self.summary, Summary)


RESULT_FILES = (
    *("rules.json", ALL_RULES, "agent.zst", "field.parquet"),
    *("teams.parquet", "pets.csv", "curve.csv", "summary.json"),
)
KEPT_FILES = (*RESULT_FILES, PROVENANCE)


def league_of(tree: Path) -> LeagueFiles:
    """The one in use in a tree's folder. It has no `name` if there is none."""
    return LeagueFiles(store.Tree(tree).league_folder)


def league_in_use(
    patch: object, pack: object, variant: str | None, results: Where
) -> LeagueFiles | None:
    files = LeagueFiles(name_tree(patch, pack, variant, results).league_folder)
    if not files.name:
        return None
    warn(outdated(files, patch_file_in(patch)))
    return files


def find_run_rules(patch: object, pack: object, variant: str | None, results: Where) -> Rules:
    """Cut to what the pack can reach. A variant's are those of its league, if it has one."""
    if variant and (files := league_in_use(patch, pack, variant, results)):
        return files.read_rules()
    return cut_for_runs(find_battle_rules(patch, pack, variant, results))
