"""`farmdesk sim`."""

import signal
from typing import TYPE_CHECKING, Annotated

import typer

from farmdesk.cli.common import emit, note
from farmdesk.errors import BadInput

if TYPE_CHECKING:
    from farmdesk.sim.adbd import Faults
    from farmdesk.sim.adbd.flaky import FaultEvent

LAST_PORT = 65535
# A listener, a link, and a new link that arrives before the old one has gone.
_FILES_A_PHONE = 3
_SPARE_FILES = 64

app = typer.Typer(help="Use simulators from other tools.", no_args_is_help=True)


@app.command()
def serve(
    count: Annotated[int, typer.Option(min=1, metavar="N", help="How many phones.")] = 1,
    port: Annotated[int, typer.Option(min=1, max=LAST_PORT, metavar="P", help="The first phone's port.")] = 6555,
    seed: Annotated[int, typer.Option(metavar="S", help="The first phone's seed; each next one's is 1 more.")] = 0,
    fault: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME[=VALUE]", help="A fault of every phone, such as latency_s=0.2. Repeatable."),
    ] = None,
    flaky: Annotated[bool, typer.Option("--flaky", help="Drop, freeze and lag at random, as the seed has it.")] = False,
    moving: Annotated[bool, typer.Option("--moving", help="As video, send a list that never stops scrolling.")] = False,
) -> None:
    """Serve simulators as ADB devices on 127.0.0.1, ports P to P+N-1, until Ctrl-C."""
    import asyncio

    from farmdesk.sim.adbd.faults import parse_faults

    if port + count - 1 > LAST_PORT:
        raise BadInput(f"{count} phones from port {port} would pass port {LAST_PORT}; lower --port or --count")
    faults = parse_faults(fault or [])
    _allow_files(count)
    asyncio.run(_serve_until_stopped(count, port, seed, faults, flaky=flaky, moving=moving))


def _allow_files(count: int) -> None:
    import resource

    needed = count * _FILES_A_PHONE + _SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= hard < needed:
        raise BadInput(f"{count} phones need {needed} open files, and the limit is {hard}; lower --count or raise it")
    if 0 <= soft < needed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (needed, hard))


async def _serve_until_stopped(
    count: int, port: int, seed: int, faults: "Faults", *, flaky: bool, moving: bool
) -> None:
    import asyncio

    from farmdesk.sim import Simulator, adbd
    from farmdesk.sim.adbd.flaky import run_flaky

    loop, stopped = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, stopped.set)
    simulators = [Simulator(seed + index) for index in range(count)]
    async with adbd.serve(simulators, port, faults, moving=moving) as devices, asyncio.TaskGroup() as group:
        addresses = [device.address for device in devices]
        emit({"phones": addresses}, "\n".join(addresses))
        note(f"Serving until Ctrl-C. Use one with `farmdesk phones add {addresses[0]}` or `adb connect {addresses[0]}`")
        trouble = group.create_task(run_flaky(devices if flaky else [], seed, _tell))
        await stopped.wait()
        trouble.cancel()


def _tell(event: "FaultEvent") -> None:
    note(f"{event.address}: {event.kind} {'starts' if event.started else 'ends'}")
