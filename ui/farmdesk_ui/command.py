"""The `desk` command. Every command imports this module, so it imports the rest late."""


def desk() -> None:
    """Open the desk."""
    from farmdesk.cli.common import current_workspace
    from farmdesk_ui.app import run

    run(current_workspace())
