from sapsim.store import Tree
from sapsim.tournament.chunks import fight_chunk
from sapsim.workflow.job import run

run(lambda folder, chunk, chunks: fight_chunk(Tree(folder), int(chunk), int(chunks)))
