from sapsim.opening.strategy.shop_stages import map_shop
from sapsim.store import Tree
from sapsim.workflow.job import run

run(lambda folder: map_shop(Tree(folder)))
