from sapsim.store import Tree
from sapsim.turn1.strategy.shop_stages import build_chances
from sapsim.workflow.job import run

run(lambda *files: f"found the chances and recipes of {build_chances(Tree.of(files)):,} teams")
