"""`farmdesk sim`."""

import signal
from typing import Annotated

import typer

from farmdesk.cli.common import emit, note
from farmdesk.errors import BadInput

LAST_PORT = 65535

app = typer.Typer(help="Use simulators from other tools.", no_args_is_help=True)


@app.command()
def serve(
    count: Annotated[int, typer.Option(min=1, metavar="N", help="How many phones.")] = 1,
    port: Annotated[int, typer.Option(min=1, max=LAST_PORT, metavar="P", help="The first phone's port.")] = 6555,
    seed: Annotated[int, typer.Option(metavar="S", help="The first phone's seed; each next one's is 1 more.")] = 0,
) -> None:
    """Serve simulators as ADB devices on 127.0.0.1, ports P to P+N-1, until Ctrl-C."""
    import asyncio

    if port + count - 1 > LAST_PORT:
        raise BadInput(f"{count} phones from port {port} would pass port {LAST_PORT}; lower --port or --count")
    asyncio.run(_serve_until_stopped(count, port, seed))


async def _serve_until_stopped(count: int, port: int, seed: int) -> None:
    import asyncio

    from farmdesk.sim import Simulator, adbd

    loop, stopped = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, stopped.set)
    async with adbd.serve([Simulator(seed + index) for index in range(count)], port) as devices:
        addresses = [device.address for device in devices]
        emit({"phones": addresses}, "\n".join(addresses))
        note(f"Serving until Ctrl-C. Use one with `farmdesk phones add {addresses[0]}` or `adb connect {addresses[0]}`")
        await stopped.wait()
