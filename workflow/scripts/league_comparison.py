from sapsim.workflow.files import RESULTS
from sapsim.workflow.job import run
from sapsim.workflow.league_pages import write_shared_page

run(lambda: f"compared {write_shared_page(RESULTS)} leagues in {RESULTS / 'leagues.html'}")
