# Super Auto Pets: find every team of turn 1, fight every pair, solve the shop, and report.
#
# Each stage works in a folder that is named by a digest of all that it is made from, and a last
# rule publishes the finished files. docs/running.md explains the scheme, and how to add a rule.

from sapsim.workflow import start
from sapsim.workflow.files import CUSTOM

RUN = start.begin(workflow, config)
TREES = list(RUN.trees)


include: "workflow/rules/common.smk"
include: "workflow/rules/search.smk"
include: "workflow/rules/tournament.smk"
include: "workflow/rules/strategy.smk"
include: "workflow/rules/publish.smk"
include: "workflow/rules/balance.smk"
include: "workflow/rules/league.smk"
include: "workflow/rules/replays.smk"


for rule_file in sorted(CUSTOM.absolute().glob("*.smk")):

    include: rule_file


report: "workflow/report/workflow.rst"


onsuccess:
    start.end(RUN)


rule all:
    """Everything of turn 1."""
    default_target: True
    input:
        expand("results/{tree}/report.html", tree=TREES),
        lambda wildcards: RUN.shared_pages(),


rule leaderboards:
    """Every tree as far as its leaderboard."""
    input:
        expand("results/{tree}/leaderboard.csv", tree=TREES),
        lambda wildcards: RUN.shared_pages(),
