from sapsim.store import Tree
from sapsim.store.provenance import write_provenance
from sapsim.tournament.ranking import aggregate
from sapsim.workflow.job import run


def main(folder: str, chunks: str) -> None:
    tree = Tree(folder)
    aggregate(tree, int(chunks))
    write_provenance(tree)
    tree.drop_other_chunks(int(chunks))


run(main)
