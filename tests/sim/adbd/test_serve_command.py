import signal
import socket
import subprocess
import sys

import pytest

from tests.adb_fixtures import adb, free_port, is_listening

SERVE = [sys.executable, "-m", "farmdesk", "sim", "serve"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_serves_until_a_signal_and_ends_cleanly(adb_server, stop):
    port = free_port()
    command = [*SERVE, "--port", str(port), "--seed", "7"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout.readline() == f"127.0.0.1:{port}\n"
            adb("connect", f"127.0.0.1:{port}")
            assert adb("shell", "getprop ro.serialno").stdout == b"FDSIM000007\n"
        finally:
            server.send_signal(stop)
        _, said = server.communicate()
    assert server.returncode == 0
    assert len(said.splitlines()) == 1
    assert not is_listening(port)


def test_a_busy_port_is_one_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = subprocess.run([*SERVE, "--port", str(port), "--json"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert (
        done.stderr
        == f"Error: Cannot serve a phone on 127.0.0.1:{port} (Address already in use); choose another port\n"
    )


def test_ports_past_the_last_are_bad_input():
    done = subprocess.run([*SERVE, "--port", "65535", "--count", "2"], capture_output=True, text=True)
    assert done.returncode == 2
    assert "lower --port or --count" in done.stderr


def test_faults_reach_every_phone(adb_server):
    port = free_port()
    command = [*SERVE, "--port", str(port), "--flaky", "--fault", "asleep", "--fault", "size-override=540x960"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            adb("connect", server.stdout.readline().strip())
            said = adb("shell", "wm size | grep Over; dumpsys power | grep mWakefulness=").stdout
        finally:
            server.terminate()
    assert (server.returncode, said) == (0, b"Override size: 540x960\n  mWakefulness=Asleep\n")


def test_an_unknown_fault_is_one_message():
    done = subprocess.run([*SERVE, "--fault", "wet"], capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.startswith("Error: There is no fault 'wet'; use one of latency_s, offline, ")
    assert len(done.stderr.splitlines()) == 1
