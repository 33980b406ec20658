"""MobileGym is in Chinese and brings no font, and a Linux server seldom has one."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path

from farmdesk_resources import cjk_font


@contextmanager
def with_chinese_font() -> Iterator[dict[str, str]]:
    """The variables that add the simulator's font to those that a browser finds."""
    if sys.platform != "linux":
        yield {}
        return
    system = escape(os.environ.get("FONTCONFIG_FILE") or "/etc/fonts/fonts.conf")
    with tempfile.TemporaryDirectory(prefix="farmdesk-fonts-") as folder:
        (config := Path(folder, "fonts.conf")).write_text(
            f'<fontconfig><include ignore_missing="yes">{system}</include>'
            f"<dir>{escape(str(cjk_font().parent))}</dir></fontconfig>",
            "utf-8",
        )
        yield {"FONTCONFIG_FILE": str(config)}
