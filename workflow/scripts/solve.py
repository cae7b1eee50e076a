from sapsim.store import Tree
from sapsim.turn1.strategy.stages import solve
from sapsim.workflow.job import run


def main(*files: str) -> str:
    solution = solve(Tree.of(files))
    if solution.unsolved:
        return f"found no equilibrium: {solution.unsolved}"
    teams, gain = solution.figures["equilibrium_teams"], solution.figures["exploitability"]
    return f"found an equilibrium of {teams:,} teams, with an exploitability of {gain:.1g}"


run(main)
