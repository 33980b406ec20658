"""`farmdesk judges ...`"""

import typer

app = typer.Typer(help="Define judges, and measure them.", no_args_is_help=True)
