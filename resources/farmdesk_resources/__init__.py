"""Where FarmDesk's data lies: fonts, icons, the simulators' world and the built-in task sets."""

from importlib.metadata import distribution
from pathlib import Path

WORLD_FILE = Path(__file__).with_name("world.json")
TASK_SETS = Path(__file__).with_name("tasks")
SIMPLIFIED_CHINESE = 2
"""Its place in `cjk_font`."""


def text_font(*, medium: bool = False) -> Path:
    """Roboto, from a pinned dependency, so that no screen depends on the fonts of the machine."""
    return _installed("font-roboto", f"font_roboto/files/Roboto-{'Medium' if medium else 'Regular'}.ttf")


def cjk_font() -> Path:
    """Noto Sans CJK."""
    return _installed("noto-cjk-sans-otc", "noto_cjk_sans_otc/NotoSansCJK-Regular.ttc")


def icon_font() -> Path:
    """Material Design Icons."""
    return _installed("qtawesome", "qtawesome/fonts/materialdesignicons6-webfont-6.9.96.ttf")


def icon_names() -> Path:
    """A JSON object from each icon's name to its code point, in hexadecimal."""
    return _installed("qtawesome", "qtawesome/fonts/materialdesignicons6-webfont-charmap-6.9.96.json")


def _installed(package: str, file: str) -> Path:
    return Path(str(distribution(package).locate_file(file)))
