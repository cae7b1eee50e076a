"""The addresses that the server has: four pages, the reports, and the pages' questions."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from flask import Flask, Response, abort, render_template, request, send_file
from werkzeug.exceptions import HTTPException

import sapsim.report
from sapsim.errors import NotMade, SapsimError
from sapsim.game.run.state import LIVES
from sapsim.game.team import PET_COUNTS
from sapsim.report.render import heading
from sapsim.rules.model import MAX_PETS
from sapsim.rules.patches import ANY_PACK
from sapsim.store import Tree
from sapsim.store.outdated import remake_command
from sapsim.web import battle, guards, review
from sapsim.web.advisers import ask_adviser, check_position, play_own_move, plays_runs
from sapsim.web.engine import NotYet
from sapsim.web.library import MAX_TEXT, SHARED_PAGES, Library, NewPack, RuleSet, read_new_pack
from sapsim.web.shop import GOALS, RUN, OwnMove, Question
from sapsim.web.views import COUNTS, catalogue

_REPORT_STYLE = Path(sapsim.report.__file__).with_name("templates") / "page.css"
_NOT_FOUND = (
    '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
    '<title>No such page</title><p>There is no such page. <a href="/results/">See the results and '
    "the tools</a>."
)

# By name: what a question's JSON must hold, and what answers it.
QUESTIONS: dict[str, tuple[type[msgspec.Struct], Callable[[Library, Any], object]]] = {
    "catalogue": (RuleSet, lambda library, asked: catalogue(library.battle_rules(asked))),
    "battle": (battle.Battle, battle.first_look),
    "odds": (battle.Battle, battle.closer_look),
    "orders": (battle.Ordering, battle.best_orders),
    "replay": (battle.Replaying, battle.replay),
    "link": (battle.Link, battle.read_link),
    "pack": (NewPack, read_new_pack),
    "review": (review.NewReview, review.begin),
    "review-turn": (review.AskedTurn, review.judge_turn),
    "own-move": (OwnMove, lambda library, asked: {"move": play_own_move(library, asked)}),
    "position": (Question, check_position),
    "shop": (Question, ask_adviser),
}


def _json(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, mimetype="application/json")


def _unreadable(problem: str) -> str:
    if number := re.fullmatch(r"Expected `int.*`, got `(?:str|float)` - at `\$\.(\w+)`", problem):
        return f"the {number[1].replace('_', ' ')} must be a whole number. Type it again."
    problem = problem.replace("`", "").replace(" - at $.", " for ")
    return f"cannot read this position: {problem}. Go back, or begin again."


def _answer(library: Library, name: str) -> Response:
    if name not in QUESTIONS:
        abort(404)
    if name in ("pack", "review"):
        request.max_content_length = guards.MAX_REPLAY_BYTES
    if not request.is_json:  # which a form on another site cannot send
        abort(415, "A question is JSON.")
    kind, answer = QUESTIONS[name]
    try:
        # Not strictly, since the page passes on its address, where numbers are text.
        asked = msgspec.json.decode(request.get_data(), type=kind, strict=False)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        return _json({"error": _unreadable(str(error))}, 400)
    try:
        return _json(answer(library, asked))
    except NotYet as wait:
        return _json({"waiting": str(wait)}, 202)
    except NotMade as error:
        return _json({"error": str(error), "command": error.command}, 400)
    except SapsimError as error:
        return _json({"error": str(error)}, 400)


def _refusal(error: HTTPException) -> Response:
    if request.path.startswith("/api/"):
        return _json({"error": error.description}, error.code or 500)
    if error.code == 404:
        return Response(_NOT_FOUND, 404)
    return Response(f"{error.description}\n", error.code, mimetype="text/plain")


def _tool(library: Library, name: str) -> str:
    rule_sets = library.rule_sets()
    settings = {
        "start": library.start,
        "ruleSets": [each for each in rule_sets if name == "battle" or each.pack != ANY_PACK],
        "withListedPacks": [each.patch for each in rule_sets if each.pack == ANY_PACK],
        "places": MAX_PETS,
        "lives": LIVES,
        "longest": MAX_TEXT,
        "largestReplay": guards.MAX_REPLAY_BYTES // 2,  # since JSON doubles its backslashes
        "position": Question.__struct_fields__,
    }
    return render_template(
        f"{name}.html",
        tool=name,
        settings=msgspec.to_builtins(settings),
        goals=GOALS,
        counts=COUNTS,
        pet_counts=PET_COUNTS,
    )


def _results(library: Library) -> str:
    pages, start, trees = library.pages(), library.start, []
    for folder, rules in library.stored().items():
        report, league = f"{folder.name}/{Tree.report}", f"{folder.name}/league/{Tree.report}"
        named = {"patch": rules.patch, "pack": rules.pack_option, "variant": rules.variant or ""}
        trees.append(
            {
                "heading": heading(rules),
                "folder": folder.name,
                "report": report in pages and report,
                "league": league in pages and league,
                "shop": Tree(folder).guide.exists() and named,
                "run": plays_runs(library, RuleSet(**named)) and named | {"goal": RUN},
            }
        )
    return render_template(
        "results.html",
        tool="results",
        folder=library.results,
        trees=trees,
        shared={page: title for page, title in SHARED_PAGES.items() if page in pages},
        command=remake_command(library.patch_option(start.patch), start.pack, start.variant),
    )


def _report(library: Library, name: str) -> Response:
    response = send_file((library.pages().get(name) or abort(404)).absolute())
    response.headers["Content-Security-Policy"] = guards.REPORT_POLICY
    response.headers["Server-Timing"] = "sapsim"  # the one header that a page's script can read
    return response


def make_app(library: Library) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = guards.MAX_BODY_BYTES
    app.before_request(guards.refuse_strangers)
    app.after_request(guards.restrict)
    app.register_error_handler(HTTPException, _refusal)
    route = app.add_url_rule
    route("/", "battle", lambda: _tool(library, "battle"))
    route("/shop", "shop", lambda: _tool(library, "shop"))
    route("/review", "review", lambda: _tool(library, "review"))
    route("/results/", "results", lambda: _results(library))
    route("/results/<path:name>", "report", lambda name: _report(library, name))
    route("/page.css", "report_style", lambda: send_file(_REPORT_STYLE))
    route("/presses.js", "presses", lambda: send_file(_REPORT_STYLE.with_name("presses.js")))
    route("/api/<name>", "api", lambda name: _answer(library, name), methods=["POST"])
    return app
