"""The stand-in server, through real adb, read and written byte by byte rather than by our own client."""

import json
import struct
import subprocess
import sys
from contextlib import ExitStack, suppress

import adbutils
import av
import pytest
from PIL import ImageChops, ImageStat

from farmdesk.sim import Simulator
from farmdesk.sim.adbd import ServedDevice
from tests.adb_fixtures import adb, eventually, in_background

JAR = "/data/local/tmp/server.jar"
START = f"CLASSPATH={JAR} app_process / com.genymobile.scrcpy.Server"
DOWN, UP, MOVE = 0, 1, 2

INDEPENDENT_CLIENT = """
import json, queue, sys
import adbutils, scrcpy

port, serial, x, y = sys.argv[1:]
client = scrcpy.Client(adbutils.AdbClient("127.0.0.1", int(port)).device(serial), max_width=640, block_frame=True)
frames = queue.Queue()
client.add_listener("frame", frames.put)
client.start(threaded=True)
first = frames.get(timeout=60)
for action in (scrcpy.ACTION_DOWN, scrcpy.ACTION_UP):
    client.control.touch(int(x) * first.shape[1] // 1000, int(y) * first.shape[0] // 1000, action)
while abs(frames.get(timeout=60).astype(int) - first).mean() < 10:
    pass
print(json.dumps([client.device_name, first.shape]))
"""


class Session:
    def __init__(self, stack, device, version, scid, options):
        device.sync.push(b"jar", JAR)
        fixed = f"scid={scid:x} tunnel_forward=true audio=false log_level=info"
        self.shell = stack.enter_context(device.shell(f"{START} {version} {fixed} {options}", stream=True))
        self.sockets = []

        def connect():
            with suppress(adbutils.AdbError):
                socket = stack.enter_context(device.create_connection("localabstract", f"scrcpy_{scid:08x}"))
                socket.settimeout(30)
                self.sockets.append(socket)
                return True

        eventually(connect)
        self.read = stack.enter_context(self.sockets[0].makefile("rb")).read
        assert self.read(1) == b"\0"
        assert "video=false" in options or connect()
        assert self.read(64).endswith(b"\0")
        self.send = self.sockets[-1].sendall

    def packet(self):
        flags, length = struct.unpack(">QI", self.read(12))
        return (flags >> 32, flags & 0xFFFFFFFF, length) if flags >> 63 else (flags >> 61, self.read(length))

    def capture(self):
        """Of 4.x: the next capture's announced size and first picture."""
        while len(packet := self.packet()) != 3:
            pass
        (config_flags, config), (key_flags, key) = self.packet(), self.packet()
        assert (packet[0], config_flags, key_flags) == (0x80000000, 0b010, 0b001)
        return packet[1:], decode(config + key)[0]

    def touch(self, phase, x, y, size):
        self.send(struct.pack(">BBqiiHHHii", 2, phase, -2, x, y, *size, 0xFFFF, 0, 0))

    def tap(self, element, size, named=None):
        for phase in (DOWN, UP):
            self.touch(phase, element.centre[0] * size[0] // 1000, element.centre[1] * size[1] // 1000, named or size)

    def sync(self, text="", paste=False):
        """Returns once every earlier message has been handled."""
        self.send(struct.pack(">BQ?I", 9, 7, paste, len(text.encode())) + text.encode())
        assert self.sockets[-1].recv(9) == struct.pack(">BQ", 1, 7)


@pytest.fixture
def start(connected, adb_server):
    client = adbutils.AdbClient("127.0.0.1", adb_server)
    with ExitStack() as stack:
        yield lambda options, version="4.1", scid=0x1A, serial=connected: Session(
            stack, client.device(serial), version, scid, options
        )


@pytest.fixture
def sim(served_device):
    return served_device.simulator


def decode(*packets):
    decoder = av.CodecContext.create("h264", "r")
    decoder.thread_count = 1
    return [frame.to_image() for packet in packets for frame in decoder.decode(av.Packet(packet))]


def difference(one, other):
    return max(ImageStat.Stat(ImageChops.difference(one, other)).mean)


def find(sim, text):
    return next(element for element in sim.elements() if text in (element.text, element.id))


def test_an_independent_client_mirrors_and_taps(connected, sim, adb_server):
    point = map(str, find(sim, "Settings").centre)
    command = [sys.executable, "-c", INDEPENDENT_CLIENT, str(adb_server), connected, *point]
    done = subprocess.run(command, capture_output=True, text=True, timeout=200)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == [sim.snapshot()["world"]["model"], [640, 288, 3]]
    assert sim.screen().package == "com.android.settings"


@pytest.mark.parametrize("version", ["4.1", "4.0"])
def test_version_4_announces_each_capture_and_shows_the_screen(start, sim, version):
    session = start("max_size=500", version)
    assert session.read(4) == b"h264"
    size, picture = session.capture()
    assert size == picture.size == (224, 500)
    assert difference(picture, sim.screen().picture.image(224).resize(size)) < 4
    assert adb("shell", f"cat {JAR}").returncode == 1
    session.send(b"\x11")
    assert session.capture()[0] == (224, 500)
    session.send(b"\x0b")
    size, turned = session.capture()
    assert size == (500, 224)
    assert difference(turned, picture.rotate(90, expand=True)) < 4


def test_version_3_has_its_own_framing_and_falls_silent_on_a_still_screen(start):
    session = start("max_size=500", "3.3.4")
    assert session.read(12) == b"h264" + struct.pack(">II", 224, 496)
    flags = []
    for _ in range(12):
        flag, length = struct.unpack(">QI", session.read(12))
        flags.append(flag >> 62)
        session.read(length)
    assert flags[:2] == [0b10, 0b01]
    session.sockets[0].settimeout(0.4)
    with pytest.raises(TimeoutError):
        session.read(1)


def test_it_needs_its_jar_and_its_version(connected, served_device):
    assert adb("shell", f"{START} 4.1").returncode == 134
    served_device.faults.scrcpy_version = "4.0"
    done = adb("shell", f"echo a > {JAR}; {START} 4.1")
    assert done.returncode == 1
    assert done.stderr.startswith(b"[server] ERROR: The server version (4.0) does not match the client (4.1)\n")


def test_it_lists_the_apps(connected):
    said = adb("shell", f"echo a > {JAR}; {START} 4.1 list_apps=true").stdout.decode()
    assert "\n * Clock                          com.android.deskclock\n" in said


def test_a_touch_must_name_the_announced_size_whatever_the_encoder_sends(start, served_device, sim):
    served_device.faults.video_alignment = 16
    session = start("max_size=600")
    session.read(4)
    size, picture = session.capture()
    assert (size, picture.size) == ((270, 600), (256, 592))
    session.tap(find(sim, "Settings"), size, named=picture.size)
    session.sync()
    assert sim.screen().package == "com.android.launcher3"
    session.tap(find(sim, "Settings"), size)
    session.sync()
    assert sim.screen().package == "com.android.settings"


def test_a_finger_stays_down_when_its_release_names_the_size_before_a_rotation(start, served_device, sim):
    session = start("max_size=320")
    session.read(4)
    upright, before = session.capture()[0], sim.elements()
    session.touch(DOWN, 30, 60, upright)
    session.send(b"\x0b")
    turned = session.capture()[0]
    session.touch(UP, 30, 60, upright)
    session.sync()
    assert served_device.handset.finger
    session.touch(UP, 30, 60, turned)
    session.sync()
    assert (served_device.handset.finger, sim.elements()) == (None, before)


@pytest.mark.parametrize(("version", "errors"), [("4.1", 5), ("4.0", 4), ("3.3.4", 4)])
def test_it_retries_at_smaller_sizes_and_then_gives_up(start, served_device, version, errors):
    served_device.faults.largest_video = 700
    said = start("max_size=1600", version).shell.read_until_close()
    assert [line[-8:] for line in said.splitlines() if "Retrying" in line] == ["m1280...", "m1024...", "-m800..."]
    assert said.count("[server] ERROR: Capture/encoding error: ") == errors
    served_device.faults.largest_video = 1024
    session = start("max_size=1600")
    session.read(4)
    assert session.capture()[0] == (460, 1024)


def test_without_an_encoder_only_a_session_without_video_works(start, served_device, sim):
    served_device.faults.no_encoder = True
    broken = start("")
    assert broken.read(4) == b""
    assert "ERROR: Could not create default video encoder for h264" in broken.shell.read_until_close()
    session = start("video=false")
    session.tap(find(sim, "Clock"), (1080, 2400), named=(0, 0))
    session.sync()
    assert sim.screen().package == "com.android.deskclock"


def test_text_is_limited_to_the_key_map_and_the_rest_goes_by_the_clipboard(start, sim):
    sim.step({"type": "open_app", "app": "contacts"})
    session, other = start("video=false"), start("video=false clipboard_autosync=false", scid=0x2B)
    session.tap(next(element for element in sim.elements() if "search" in element.id), (1080, 2400))
    text = "a$é你x".encode()
    session.send(struct.pack(">BI", 1, len(text)) + text)
    for code, meta in ((67, 0), (30, 1)):
        session.send(struct.pack(">BBiii", 0, DOWN, code, 0, meta) + struct.pack(">BBiii", 0, UP, code, 0, meta))
    # With autosync, no answer to this comes before the acknowledgement.
    session.send(b"\x08\x00")
    session.sync("世界", paste=True)
    assert next(element.text for element in sim.elements() if element.focused) == "a$éB世界"
    other.send(b"\x08\x00")
    assert other.read(11) == b"\0\0\0\0\x06" + "世界".encode()
    session.send(b"\x63")
    said = session.shell.read_until_close()
    assert "WARN: Could not inject char u+4f60" in said
    assert "Unknown event type: 99" in said


def test_a_wheel_and_a_moving_finger_scroll_a_list(start, sim):
    sim.step({"type": "open_app", "app": "contacts"})
    session = start("video=false")
    session.send(struct.pack(">BiiHHhhi", 3, 540, 1200, 0, 0, 0, -2048, 0))
    for phase, y in ((DOWN, 1500), (MOVE, 1400), (UP, 1350)):
        session.touch(phase, 540, y, (0, 0))
    session.sync()
    assert sim.snapshot()["os"]["session"]["stacks"]["contacts"][-1]["scroll"] == 64 + 50


def test_denied_input_is_told_only_on_the_shell(start, served_device, sim):
    served_device.faults.denies_input = True
    session, before = start("video=false"), sim.snapshot()
    session.tap(find(sim, "Clock"), (1080, 2400))
    session.sync()
    session.send(b"\x63")
    assert session.shell.read_until_close().count("INJECT_EVENTS permission") == 1
    assert sim.snapshot() is before


def test_moving_devices_send_the_same_loop_of_changing_frames(start):
    streams = []
    for seed in (1, 2):
        with in_background(ServedDevice(Simulator(seed), moving=True)) as device:
            adb("connect", device.address)
            session = start("max_size=320", serial=device.address)
            session.read(4 + 12)
            config, key, *others = (session.packet()[1] for _ in range(8))
            streams.append([config + key, *others])
    assert streams[0] == streams[1]
    pictures = decode(*streams[0])
    assert len(pictures) == 7
    assert min(map(difference, pictures, pictures[1:])) > 2
