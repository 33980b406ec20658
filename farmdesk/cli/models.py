"""`farmdesk models ...`"""

import typer

app = typer.Typer(help="Name the model servers that agents and judges use.", no_args_is_help=True)
