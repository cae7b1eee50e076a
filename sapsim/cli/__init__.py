"""The `sapsim` command. Each subcommand is imported only when it is used, to start quickly."""

import atexit
import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

import sapsim
from sapsim.errors import SapsimError, unknown

COMMANDS = (
    "run",
    "serve",
    "battle",
    "order",
    "top",
    "team",
    "chance",
    "advise",
    "rate",
    "review",
    "evaluate",
    "compare",
    "export",
    "leagues",
    "rules",
)
YOUNG_OBJECTS = 100_000  # between two collections of garbage
# No module is named like a public function.
_MODULES = {"chance": "build_chance", "advise": "advice", "evaluate": "evaluation"}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            raise unknown("command", cmd_name, COMMANDS)
        module = import_module(f"sapsim.cli.{_MODULES.get(cmd_name, cmd_name)}")
        command: click.Command = module.command
        return command

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # A terminal that is not UTF-8 shows an escape for an emoji, where Python would raise.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        # Imports and rules make many lasting objects, which the collector would scan many times.
        gc.set_threshold(YOUNG_OBJECTS)
        atexit.register(gc.freeze)
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SapsimError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(sapsim.__version__, prog_name="sapsim")
def main() -> None:
    """Super Auto Pets: the odds of any battle, advice for whole runs, and tests of balance.

    \b
    Examples:
      sapsim serve
      sapsim battle "fish, ant, cricket" "3x mosquito"
      sapsim run
      sapsim advise --shop "ant, fish, pig, apple"
    """
