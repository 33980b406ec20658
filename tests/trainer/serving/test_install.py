import json
import os
import subprocess
import sys
import zipfile

import psutil
import pytest
from filelock import FileLock

from farmdesk.cli.app import main
from farmdesk.errors import BadInput, FarmDeskError
from farmdesk_trainer.serving import environment
from farmdesk_trainer.serving.environment import install, is_installed
from tests.trainer.serving.helpers import PACKAGE, all_gone


@pytest.fixture(autouse=True)
def wheels(tmp_path, monkeypatch):
    """All that pip can reach."""
    (folder := tmp_path / "wheels").mkdir()
    for name, value in {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(folder), "PIP_CONFIG_FILE": os.devnull}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(environment, "NEEDED_GB", 0)
    return folder


def add_wheel(folder, version):
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: vllm\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    files = PACKAGE | {"vllm/__init__.py": f"__version__ = {version!r}"}
    with zipfile.ZipFile(folder / f"vllm-{version}-py3-none-any.whl", "w") as wheel:
        for name, text in (files | {f"vllm-{version}.dist-info/{name}": text for name, text in about.items()}).items():
            wheel.writestr(name, text)


def vllm(capsys, *arguments):
    with pytest.raises(SystemExit) as ended:
        main(["vllm", *arguments, "--json"])
    said = capsys.readouterr()
    assert ended.value.code == 0, said.err
    return json.loads(said.out), said.err


def half_installed(workspace):
    (python := environment.interpreter(workspace)).parent.mkdir(parents=True)
    python.touch()


def test_status_installs_nothing(workspace, capsys):
    status, _ = vllm(capsys, "status")
    assert not status["installed"] and "farmdesk vllm install" in status["problem"]
    assert not workspace.root.exists()


def test_install_replaces_what_a_crash_left_with_the_newest_release_in_range(workspace, wheels, capsys):
    for version in ("0.32.0", "0.36.0", "0.37.0"):
        add_wheel(wheels, version)
    half_installed(workspace)
    assert not is_installed(workspace)
    status, progress = vllm(capsys, "install")
    assert status.items() >= {"installed": True, "version": "0.36.0", "device": "cuda", "problem": None}.items()
    assert "Successfully installed vllm" in progress
    assert vllm(capsys, "install") == (status, "")


def test_a_failed_install_gives_pips_cause_and_leaves_nothing(workspace):
    with pytest.raises(FarmDeskError, match="No matching distribution found for vllm"):
        install(workspace, lambda _: None)
    assert not environment.interpreter(workspace).parents[1].exists()


async def test_the_desks_command_can_be_cancelled_and_leaves_nothing(workspace):
    # Whatever room the tests' disk has.
    code = f"import {environment.__name__} as e, farmdesk.cli as c; e.NEEDED_GB = 0; c.main()"
    command = [sys.executable, "-c", code, "vllm", "install"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as installing:
        assert installing.stderr.readline().startswith("Making an environment")
        while len(below := psutil.Process(installing.pid).children(recursive=True)) < 2:
            assert installing.poll() is None
        installing.terminate()
        assert "cancelled" in installing.stderr.read()
    await all_gone([{"pids": [each.pid for each in below]}])
    assert installing.returncode == 1 and not environment.interpreter(workspace).parents[1].exists()


def test_install_is_refused_without_room_or_beside_another(workspace, monkeypatch):
    monkeypatch.setattr(environment, "NEEDED_GB", 10**9)
    with pytest.raises(FarmDeskError, match="free some space"):
        install(workspace, print)
    with FileLock(workspace.root / "vllm" / "install.lock"), pytest.raises(FarmDeskError, match="already being"):
        install(workspace, print)


def test_another_environment_is_used_and_never_installed_into(program, workspace, capsys):
    assert is_installed(workspace)
    assert vllm(capsys, "status")[0]["python"] == str(program / "python")
    with pytest.raises(BadInput, match="unset it"):
        install(workspace, print)
