"""The lists that the server prints, when asked and after an error."""

from collections.abc import Callable

from farmdesk.sim import Simulator
from farmdesk.sim.adbd.scrcpy.options import Options
from farmdesk.sim.apps import installed
from farmdesk.sim.shell.displays import displays_of
from farmdesk.sim.shell.handset import handset_of

ENCODER = "c2.android.avc.encoder"


def asked_for(options: Options) -> list[Callable[[Simulator], str]]:
    wanted = {encoders: options.list_encoders, displays: options.list_displays, apps: options.list_apps}
    return [listing for listing, asked in wanted.items() if asked]


def encoders(sim: Simulator) -> str:
    found = "" if handset_of(sim).faults.no_encoder else f"\n    --video-codec=h264 --video-encoder={ENCODER} (sw)"
    return f"List of video encoders:{found}"


def displays(sim: Simulator) -> str:
    lines = ("\n    --display-id={}    ({}x{})".format(display.id, *display.size) for display in displays_of(sim))
    return f"List of displays:{''.join(lines)}"


def apps(_: Simulator) -> str:
    """The star marks an app of the system."""
    lines = sorted(f"\n * {app.label:<30} {app.package}" for app in installed().values())
    return f"List of apps:{''.join(lines)}"
