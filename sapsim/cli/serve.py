"""`sapsim serve`."""

import sys
import threading
import webbrowser
from pathlib import Path

import click

from sapsim.cli.common import rule_options

DEFAULT_PORT = 8050


@click.command("serve", short_help="Open the live page, to keep beside the game.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="The port on 127.0.0.1; 0 takes any free one.",
)
@click.option(
    "--open/--no-open",
    "opens",
    default=None,
    help="Open the page in a browser.  [default: if run in a terminal on a desktop]",
)
@rule_options
def command(
    port: int, opens: bool | None, patch: str, pack: str, variant: str | None, results: Path
) -> None:
    """Serve a page for battles, advice in the shop, and the reports, to this machine only.

    The page starts with the rules that the options name, and can change them.

    \b
    Examples:
      sapsim serve
      sapsim serve --pack star --port 8123
    """
    from sapsim.web.library import Library
    from sapsim.web.server import Server, has_desktop

    server = Server(Library(results, patch, pack, variant), port)
    click.echo(f"Serving on {server.address} (Ctrl-C stops it)")
    if opens or (opens is None and sys.stdout.isatty() and has_desktop()):
        threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    server.run()
