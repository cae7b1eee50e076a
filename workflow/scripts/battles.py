from sapsim.battle.tournament import fight_chunk
from sapsim.store import Tree
from sapsim.workflow.job import run

run(lambda folder, chunk, chunks: fight_chunk(Tree(folder), int(chunk), int(chunks)))
