"""`serve` and `demo`."""

from typing import Annotated

import typer
from typer import Option

from app.cli.options import open_catalog
from app.cli.output import progress_display, say

commands = typer.Typer()


@commands.command()
def serve(
    host: Annotated[str, Option(metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="The port; 0 takes a free one.")] = 8000,
    workers: Annotated[
        int, Option(min=1, max=64, metavar="N", help="Processes, each with its own cache.")
    ] = 1,
    log_requests: Annotated[bool, Option("--log-requests", help="Print a line for each request.")] = False,
) -> None:
    """Serve the search pages and the REST API."""
    from app.web.server import serve as run_server

    with open_catalog() as catalog:
        run_server(catalog, host, port, workers, log_requests, say)


@commands.command()
def demo(
    if_empty: Annotated[bool, Option("--if-empty", help="Do nothing if there is any collection.")] = False,
) -> None:
    """Load the sample collection: invented news, with topics and model-labelled judgments."""
    from app.demo import NAME, load_demo

    with open_catalog() as catalog:
        if if_empty and any(collection.documents for collection in catalog.collections()):
            return
        with progress_display() as progress:
            load_demo(catalog, progress)
    say(f'Loaded {NAME}. Try `bulgu search {NAME} "işsizlik sorunu"`, or `bulgu experiment {NAME}`.')
