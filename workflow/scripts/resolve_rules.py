import json

from sapsim import store
from sapsim.errors import SapsimError
from sapsim.rules.patches import load_rules
from sapsim.workflow.digests import job_key
from sapsim.workflow.job import run


def main(folder: str, key: str, arguments: str) -> str:
    rules = load_rules(*json.loads(arguments))
    if job_key("resolve_rules", rules) != key:
        raise SapsimError(f"the rules of {rules.name} were edited during this run. Run it again.")
    store.write_json(store.Tree(folder).rules, rules)
    return f"wrote the rules: {len(rules.shop_pets)} pets and {len(rules.shop_foods)} foods on sale"


run(main)
