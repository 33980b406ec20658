"""What a phone has that a task may need."""

import re
from dataclasses import dataclass

from farmdesk.errors import PhoneFault
from farmdesk.phones import mobilegym
from farmdesk.phones.protocol import Phone


@dataclass(frozen=True, slots=True)
class Outfit:
    packages: frozenset[str]
    locale: str

    def speaks(self, locale: str) -> bool:
        """`zh` and `zh-CN` both fit a phone in `zh-Hans-CN`."""
        wanted, own = (re.split("[-_]", each.casefold()) for each in (locale, self.locale))
        return wanted[0] == own[0] and set(wanted) <= set(own)


async def read_outfit(phone: Phone) -> Outfit:
    if phone.kind == mobilegym.KIND and phone.state:
        system = (await phone.state.read())[mobilegym.ROOT]["os"]
        return Outfit(frozenset(app["id"] for app in system["installedApps"]), system["locale"])
    listing = await phone.shell("pm list packages -e")
    packages = frozenset(re.findall(r"^package:(\S+)", listing.stdout, re.MULTILINE))
    if not packages:
        raise PhoneFault(f"{phone.id} lists no packages ({listing.stderr.strip()}); wait until it has fully started")
    # The first is empty until somebody has chosen a language.
    locales = (await phone.shell("getprop persist.sys.locale; getprop ro.product.locale")).stdout.split()
    return Outfit(packages, next(iter(locales), "an unknown language"))
