"""`pm install` and `pm uninstall`. An installed package is listed, but it has no app to open."""

import io
import re
import struct
import zipfile
import zlib

from farmdesk.sim.shell.command import Call, Failure, Result, printed
from farmdesk.sim.shell.files import files_of

_MANIFEST_BYTES = 4 * 1024 * 1024
_BINARY_XML = b"\x03\x00\x08\x00"
_START_ELEMENT = 0x102
_UTF_8 = 0x100


def install(call: Call, path: str) -> Result:
    files = files_of(call.sim)
    if not files.is_file(path):
        raise Failure(f"Error: Unable to open file: {path}\nConsider using a file under /data/local/tmp/", 255)
    if len(apk := files.read(path)) > call.handset.faults.free_bytes:
        return printed("Failure [INSTALL_FAILED_INSUFFICIENT_STORAGE]", status=1)
    try:
        with zipfile.ZipFile(io.BytesIO(apk)) as archive, archive.open("AndroidManifest.xml") as manifest:
            package = _package(manifest.read(_MANIFEST_BYTES))
    except (zipfile.BadZipFile, zlib.error, struct.error, LookupError, ValueError, RuntimeError, EOFError):
        cause = f"Failed to parse {path}: Failed to load asset path {path}"
        return printed(f"Failure [INSTALL_PARSE_FAILED_NOT_APK: {cause}]", status=1)
    call.handset.added_packages.add(package)
    call.handset.log("I", "PackageManager", f"Installed {package}")
    return printed("Success")


def uninstall(call: Call, package: str) -> Result:
    if package not in call.handset.added_packages:
        return printed("Failure [DELETE_FAILED_INTERNAL_ERROR]", status=1)
    call.handset.added_packages.remove(package)
    return printed("Success")


def _package(manifest: bytes) -> str:
    """A manifest that was never compiled is taken too, so that an APK for a trial needs no Android tools."""
    if not manifest.startswith(_BINARY_XML):
        named = re.search(rb'package="([\w.]+)"', manifest)
        return named[1].decode() if named else "com.example.app"
    at = 8
    while (chunk := struct.unpack_from("<H2xI", manifest, at))[0] != _START_ELEMENT:
        at += max(chunk[1], 8)
    first, stride, count = struct.unpack_from("<3H", manifest, at + 24)
    attributes = (struct.unpack_from("<4x2I", manifest, at + 16 + first + stride * index) for index in range(count))
    return _string(manifest, {_string(manifest, name): value for name, value in attributes}["package"])


def _string(manifest: bytes, index: int) -> str:
    """From the pool, which is the first chunk. Names are short, so each length takes one unit."""
    flags, strings_at = struct.unpack_from("<2I", manifest, 24)
    at = 8 + strings_at + struct.unpack_from("<I", manifest, 36 + 4 * index)[0]
    if flags & _UTF_8:
        return manifest[at + 2 : at + 2 + manifest[at + 1]].decode()
    return manifest[at + 2 : at + 2 + 2 * manifest[at]].decode("utf-16-le")
