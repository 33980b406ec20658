"""`farmdesk approvals ...`"""

import typer

app = typer.Typer(help="Answer what agents are waiting for.", no_args_is_help=True)
