"""Finding scrcpy's server on this computer, and downloading it."""

import hashlib
import os
import re
import secrets
import shutil
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from farmdesk.errors import BadInput, FarmDeskError

SHA256 = {
    "4.1": "deacb991ed2509715160ffdc7907e47b4160eb30d1566217e9047fd5b8850cae",
    "4.0": "84924bd564a1eb6089c872c7521f968058977f91f5ff02514a8c74aff3210f3a",
    "3.3.4": "8588238c9a5a00aa542906b6ec7e6d5541d9ffb9b5d0f6e1bc0e365e2303079e",
}
"""The official file of each version whose protocol is known. The protocol is private, and changes."""
DOWNLOAD_VERSION = "4.1"
DOWNLOAD_URL = "https://github.com/Genymobile/scrcpy/releases/download/v{version}/scrcpy-server-v{version}"
DOWNLOAD_TIMEOUT_S = 120
FILE_NAME = "scrcpy-server"

_MAX_BYTES = 16 * 2**20
# The compiler folds the version into this message, so it also names a build that a distribution made.
_VERSION = re.compile(rb"The server version \(([\w.-]{1,30})\) does not match")


@dataclass(frozen=True, slots=True)
class ServerFile:
    path: Path
    version: str

    @property
    def major(self) -> int:
        return int(self.version.partition(".")[0])


def find_server(folder: Path) -> ServerFile | None:
    """An installed scrcpy's, else the one downloaded into `folder`. `why_no_server` explains None."""
    for path in _candidates(folder):
        with suppress(BadInput):
            return read_server(path)
    return None


def why_no_server(folder: Path) -> str:
    for path in _candidates(folder):
        try:
            read_server(path)
        except BadInput as refusal:
            return str(refusal)
    return "scrcpy's server is not on this computer; download it, or install scrcpy"


def read_server(path: Path) -> ServerFile:
    remedy = "download the official server"
    try:
        version = _read_version(path)
    except (OSError, KeyError, zipfile.BadZipFile, zlib.error) as error:
        raise BadInput(f"{path} cannot be read as scrcpy's server ({error}); {remedy}") from None
    if version not in SHA256:
        raise BadInput(
            f"{path} is of scrcpy {version or 'of an unknown version'}, "
            f"and FarmDesk speaks only {', '.join(SHA256)}; {remedy}"
        )
    return ServerFile(path, version)


async def download_server(folder: Path) -> ServerFile:
    """Nothing is kept unless it has the official hash."""
    url = DOWNLOAD_URL.format(version=DOWNLOAD_VERSION)
    data = await _fetch(url)
    if hashlib.sha256(data).hexdigest() != SHA256[DOWNLOAD_VERSION]:
        raise FarmDeskError(f"{url} gave a file with the wrong hash, which was not kept; check your proxy, and retry")
    part = folder / f"{FILE_NAME}.{secrets.token_hex(4)}.part"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        part.write_bytes(data)
        return ServerFile(part.replace(folder / FILE_NAME), DOWNLOAD_VERSION)
    except OSError as error:
        raise FarmDeskError(f"{folder} cannot be written ({error.strerror}); check its room and rights") from None


async def _fetch(url: str) -> bytes:
    import aiohttp

    data = b""
    try:
        async with (
            aiohttp.ClientSession(trust_env=True, timeout=aiohttp.ClientTimeout(DOWNLOAD_TIMEOUT_S)) as session,
            session.get(url, raise_for_status=True) as response,
        ):
            while len(data) <= _MAX_BYTES and (chunk := await response.content.readany()):
                data += chunk
    except (aiohttp.ClientError, TimeoutError) as error:
        raise FarmDeskError(
            f"{url} could not be downloaded ({str(error) or 'it timed out'}); "
            "check the network, or fetch it elsewhere and set SCRCPY_SERVER_PATH to it"
        ) from None
    return data


def _candidates(folder: Path) -> list[Path]:
    places = []
    if program := shutil.which("scrcpy"):
        beside = Path(program).resolve().parent
        places += [beside, beside.parent / "share" / "scrcpy"]
    found = [path for place in (*places, folder) if (path := place / FILE_NAME).is_file()]
    named = os.environ.get("SCRCPY_SERVER_PATH")
    return [Path(named), *found] if named else found


def _read_version(path: Path) -> str | None:
    with path.open("rb") as file:
        digest = hashlib.sha256(file.read(_MAX_BYTES)).hexdigest()
    if official := next((version for version, known in SHA256.items() if known == digest), None):
        return official
    with zipfile.ZipFile(path) as archive, archive.open("classes.dex") as code:
        match = _VERSION.search(code.read(_MAX_BYTES))
    return match[1].decode() if match else None
