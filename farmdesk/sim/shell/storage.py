"""`df`."""

from farmdesk.sim.shell.command import Call, Failure, Result, printed, split_options
from farmdesk.sim.shell.files import files_of

_TOTAL_BYTES = 118 * 10**9


def df(call: Call) -> Result:
    options, paths = split_options(call.args, "hkP")
    readable, files = "-h" in dict(options), files_of(call.sim)
    free = call.handset.faults.free_bytes
    total = max(free, _TOTAL_BYTES)
    sizes = [_readable(size) if readable else size // 1024 for size in (total, total - free, free)]
    titles = ("Size", "Used", "Avail") if readable else ("1K-blocks", "Used", "Available")
    rows: list[tuple[object, ...]] = [("Filesystem", *titles, "Use%", "Mounted on")]
    for path in paths or ["/data", "/sdcard"]:
        if not files.is_folder(path) and not files.is_file(path):
            raise Failure(f"df: '{path}': No such file or directory")
        source, mount = ("/dev/block/dm-8", "/data") if path.startswith("/data") else ("/dev/fuse", "/storage/emulated")
        rows.append((source, *sizes, f"{100 - 100 * free // total}%", mount))
    return printed(*("{:<15} {:>9} {:>9} {:>9} {:>4} {}".format(*row) for row in rows))


def _readable(size: int) -> str:
    power = min(max(size.bit_length() - 1, 0) // 10, 4)
    return f"{size / 1024**power:.0f}{' KMGT'[power]}".strip()
