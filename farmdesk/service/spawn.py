"""Starting a private service. It imports next to nothing, so that the service can load while the desk does."""

import subprocess
import sys

from farmdesk.workspace import Workspace


def spawn_service(workspace: Workspace) -> subprocess.Popen[bytes]:
    # Not asyncio's subprocesses, which Qt's event loop does not support everywhere.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "farmdesk.service.private", str(workspace.root)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    )
