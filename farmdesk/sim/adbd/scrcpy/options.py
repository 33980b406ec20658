"""Starting the server: its jar, its version and its options."""

import math
import re
from dataclasses import dataclass, fields
from typing import Any

from farmdesk.sim.shell import Failure, files_of
from farmdesk.sim.shell.command import Call

LEVELS = ("VERBOSE", "DEBUG", "INFO", "WARN", "ERROR")

_VERSIONS = ("4.1", "4.0", "3.3.4")
_MAIN_CLASS = "com.genymobile.scrcpy.Server"
_ILLEGAL = "java.lang.IllegalArgumentException"
_NOT_A_NUMBER = "java.lang.NumberFormatException"
# Android's server knows these too. They change nothing here.
_IGNORED = re.compile(
    r"(audio|camera|vd)_\w+|video_(source|codec_options|encoder)|angle|crop|show_touches|stay_awake|keep_active"
    r"|screen_off_timeout|power_off_on_close|(new|flex)_display|capture_orientation|display_ime_policy"
    r"|ignore_video_encoder_constraints"
)


@dataclass(frozen=True, slots=True)
class Options:
    """With the server's names and defaults."""

    scid: int = -1
    log_level: str = "debug"
    video: bool = True
    audio: bool = True
    control: bool = True
    video_codec: str = "h264"
    max_size: int = 0
    min_size_alignment: int = 1
    max_fps: float = 0
    video_bit_rate: int = 8_000_000
    display_id: int = 0
    tunnel_forward: bool = False
    clipboard_autosync: bool = True
    downsize_on_error: bool = True
    cleanup: bool = True
    power_on: bool = True
    list_apps: bool = False
    list_displays: bool = False
    list_encoders: bool = False
    send_device_meta: bool = True
    send_frame_meta: bool = True
    send_dummy_byte: bool = True
    send_stream_meta: bool = True


@dataclass(frozen=True, slots=True)
class Launch:
    version: str
    options: Options
    unknown_keys: list[str]

    @property
    def before_4(self) -> bool:
        return self.version < "4"


def app_process(call: Call) -> Launch:
    """The jar is never run, so any file will do for it."""
    files, jar = files_of(call.sim), call.environment.get("CLASSPATH", "")
    if call.args[1:2] != [_MAIN_CLASS] or not files.is_file(jar):
        raise Failure("Aborted", 134)
    if len(call.args) < 3:
        raise _thrown(_ILLEGAL, "Missing client version")
    named, *pairs = call.args[2:]
    version = call.handset.faults.scrcpy_version or (named if named in _VERSIONS else _VERSIONS[0])
    if version != named:
        raise _thrown(_ILLEGAL, f"The server version ({version}) does not match the client ({named})")
    launch = _parse(version, pairs)
    if launch.options.cleanup:
        files.remove(jar)
    return launch


def _parse(version: str, pairs: list[str]) -> Launch:
    known = {field.name: field for field in fields(Options)}
    if version < "4":
        known["send_codec_meta"] = known.pop("send_stream_meta")
        del known["min_size_alignment"]
    values: dict[str, Any] = {}
    unknown_keys = []
    for pair in pairs:
        key, equals, text = pair.partition("=")
        if not equals:
            raise _thrown(_ILLEGAL, f'Invalid key=value pair: "{pair}"')
        if key in known:
            values[known[key].name] = _value(key, known[key].type, text)
        elif key == "raw_stream":
            values |= {
                field.name: False for name, field in known.items() if name.startswith("send_") and text == "true"
            }
        elif not _IGNORED.fullmatch(key):
            unknown_keys.append(key)
    return Launch(version, Options(**values), unknown_keys)


def _value(key: str, kind: object, text: str) -> object:
    if kind is bool:
        return text.lower() == "true"
    if key == "log_level" and text.upper() not in LEVELS:
        raise _thrown(_ILLEGAL, f"No enum constant com.genymobile.scrcpy.util.Ln.Level.{text.upper()}")
    if kind is str:
        return text
    try:
        number = float(text) if kind is float else int(text, 16 if key == "scid" else 10)
    except ValueError:
        number = math.nan
    if not abs(number) < 2**31:
        raise _thrown(_NOT_A_NUMBER, f'For input string: "{text}"')
    return number


def _thrown(exception: str, message: str) -> Failure:
    return Failure(f"[server] ERROR: {message}\n{exception}: {message}\n\tat {_MAIN_CLASS}.main(Server.java)")
