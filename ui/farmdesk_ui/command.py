"""The `desk` command. Every command imports this module, so it imports the rest late."""

from farmdesk.cli.common import current_workspace
from farmdesk.errors import FarmDeskError
from farmdesk.service.spawn import spawn_service


def desk() -> None:
    """Open the desk."""
    try:
        from farmdesk_ui.qt import start_qt
    except ImportError as error:
        raise FarmDeskError(f"Cannot open the desk, as Qt does not load ({error}); install that library") from None

    # Qt comes first, so that nothing is created where there is no display. The service then loads as the desk does.
    app = start_qt()
    workspace = current_workspace()
    service = spawn_service(workspace)
    from farmdesk_ui.app import run

    run(app, workspace, service)
