import hashlib
import zipfile

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as LoopbackServer

from farmdesk.errors import FarmDeskError
from farmdesk.phones.scrcpy import ServerFile, download_server, find_server, server_file, why_no_server

RELEASE = b"the bytes of a release"


@pytest.fixture(autouse=True)
def nothing_installed(monkeypatch, tmp_path):
    monkeypatch.delenv("SCRCPY_SERVER_PATH", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))


@pytest.fixture
async def releases(monkeypatch):
    """The files of a stand-in for the release site, by name."""
    files = {}

    async def give(request):
        name = request.match_info["name"]
        return web.Response(body=files[name]) if name in files else web.Response(status=404)

    app = web.Application()
    app.router.add_get("/{name}", give)
    async with LoopbackServer(app, host="127.0.0.1") as site:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(server_file, "DOWNLOAD_URL", f"http://127.0.0.1:{site.port}/v{{version}}")
        monkeypatch.setitem(server_file.SHA256, "4.1", hashlib.sha256(RELEASE).hexdigest())
        yield files


def build_server(path, version):
    """As a distribution would: with a hash of its own."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("classes.dex", f"\0The server version ({version}) does not match the client (\0")
    return path


def test_the_official_server_is_known_by_its_hash_and_by_its_code(official_server, monkeypatch, tmp_path):
    monkeypatch.setenv("SCRCPY_SERVER_PATH", str(official_server))
    assert find_server(tmp_path) == ServerFile(official_server, "3.3.4")
    monkeypatch.setitem(server_file.SHA256, "3.3.4", "another")
    assert find_server(tmp_path) == ServerFile(official_server, "3.3.4")


@pytest.mark.parametrize("place", ["bin", "share/scrcpy"])
def test_an_installed_server_comes_before_a_downloaded_one(tmp_path, place):
    downloaded = build_server(tmp_path / "downloads" / "scrcpy-server", "4.1")
    installed = build_server(tmp_path / place / "scrcpy-server", "4.0")
    assert find_server(downloaded.parent) == ServerFile(downloaded, "4.1")
    (tmp_path / "bin").mkdir(exist_ok=True)
    (tmp_path / "bin" / "scrcpy").touch(0o755)
    assert find_server(downloaded.parent) == ServerFile(installed, "4.0")


def test_an_unknown_version_is_refused_with_the_reason_and_a_download_serves_instead(monkeypatch, tmp_path):
    assert "not on this computer" in why_no_server(tmp_path)
    monkeypatch.setenv("SCRCPY_SERVER_PATH", str(build_server(tmp_path / "old", "1.25")))
    assert find_server(tmp_path) is None
    assert "is of scrcpy 1.25, and FarmDesk speaks only 4.1, 4.0, 3.3.4" in why_no_server(tmp_path)
    build_server(tmp_path / "scrcpy-server", "4.1")
    assert find_server(tmp_path).version == "4.1"


@pytest.mark.parametrize("name", ["missing", "text"])
def test_a_file_that_is_no_server_is_refused(monkeypatch, tmp_path, name):
    (tmp_path / "text").write_text("hello")
    monkeypatch.setenv("SCRCPY_SERVER_PATH", str(tmp_path / name))
    assert find_server(tmp_path) is None
    assert "cannot be read as scrcpy's server" in why_no_server(tmp_path)


async def test_a_download_with_the_right_hash_is_found_afterwards(releases, tmp_path):
    releases["v4.1"] = RELEASE
    folder = tmp_path / "scrcpy"
    assert await download_server(folder) == find_server(folder) == ServerFile(folder / "scrcpy-server", "4.1")
    assert [path.read_bytes() for path in folder.iterdir()] == [RELEASE]


@pytest.mark.parametrize(("files", "message"), [({"v4.1": b"a login page"}, "wrong hash"), ({}, "404")])
async def test_a_bad_download_keeps_nothing(releases, tmp_path, files, message):
    releases.update(files)
    with pytest.raises(FarmDeskError, match=message):
        await download_server(tmp_path / "scrcpy")
    assert not (tmp_path / "scrcpy").exists()
