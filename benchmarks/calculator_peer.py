"""Ask a built SAP-Calculator about battles. It runs in Node, and gets what our links hold."""

import json
import subprocess
from pathlib import Path
from select import select
from typing import NamedTuple

from sapsim.formats.calculator import calculator_link
from sapsim.formats.calculator_state import _content
from sapsim.game.team import Team
from sapsim.rules.model import Rules

PATIENCE = 5  # seconds, and a tenth for each battle, after which a call is taken to be endless
ENDLESS = "it does not end"


class Battle(NamedTuple):
    first: Team
    second: Team
    rules: Rules
    turn: int
    second_rules: Rules | None = None  # if the second team is of another pack

    def __str__(self) -> str:
        return f'"{self.first}" "{self.second}" --pack {self.rules.pack} --turn {self.turn}'


class Answer(NamedTuple):
    cpu: float
    counts: tuple[int, ...] = ()  # wins, draws and losses
    endings: list[list[str]] | None = None  # of each battle: the result, and the survivors' stats
    log: tuple[str, ...] = ()
    error: str = ""


class Peer:
    def __init__(self, bundle: Path) -> None:
        self._command = ["node", Path(__file__).with_suffix(".js"), bundle.resolve()]
        self._node, self.cpu = self._start(), 0.0

    def _start(self) -> subprocess.Popen[str]:
        pipe = subprocess.PIPE
        return subprocess.Popen(self._command, stdin=pipe, stdout=pipe, text=True)

    def fight(
        self, battle: Battle, samples: int, endings: bool = False, log: bool = False, seed: int = 1
    ) -> Answer:
        first, second, rules, turn, second_rules = battle
        config = _content(calculator_link(first, second, rules, second_rules or rules, turn))
        config |= {"simulationCount": samples, "seed": seed, "logsEnabled": log}
        assert self._node.stdin and self._node.stdout
        request = json.dumps({"config": config, "listEndings": endings})
        print(request, file=self._node.stdin, flush=True)
        if not select([self._node.stdout], [], [], PATIENCE + samples / 10)[0]:
            self._node.kill()
            self.close()
            self._node = self._start()
            return Answer(0.0, error=ENDLESS)
        if not (line := self._node.stdout.readline()):
            raise SystemExit(f"the peer stopped at {battle}")
        answer = Answer(**json.loads(line))
        self.cpu += answer.cpu
        return answer

    def close(self) -> None:
        self._node.communicate()
