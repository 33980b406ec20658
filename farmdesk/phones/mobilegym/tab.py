"""One page that shows a MobileGym, from its loading to its loss."""

import base64
import time
from contextlib import AsyncExitStack
from importlib.resources import files
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from farmdesk.errors import PhoneFault
from farmdesk.phones.mobilegym.browser import HEIGHT, PIXEL_RATIO, WIDTH, Browsers
from farmdesk.screen import Png

if TYPE_CHECKING:
    from playwright.async_api import CDPSession, Page, Request

START_S = 10
"""For a page that has loaded to show that it is a MobileGym."""
SETTLE_S = 2.5
_DROPPED = ("net::ERR_CONNECTION_", "net::ERR_EMPTY_RESPONSE", "net::ERR_ADDRESS_UNREACHABLE")

_START = """async (mostMs) => {
    const began = performance.now();
    while (!(window.__SIM__?.getState && window.__OS__?.openApp && window.__SIM_INPUT__)) {
        if (performance.now() - began > mostMs) return false;
        await new Promise((resolve) => setTimeout(resolve, 20));
    }
    await __SIM__.waitForData();
    return true;
}"""


class Tab:
    def __init__(self, url: str, page: "Page", session: "CDPSession") -> None:
        self.page = page
        self._url, self._session = url, session
        self._server = urlsplit(url)[:2]
        self._loading: set[Request] = set()
        self._loads = 0
        self._trouble = ""
        page.on("request", self._on_request)
        page.on("requestfinished", self._on_answer)
        page.on("requestfailed", self._on_answer)
        page.on("domcontentloaded", self._on_load)
        page.on("popup", lambda popup: popup.close())

    async def load(self) -> None:
        await self.page.goto(self._url, wait_until="domcontentloaded")
        self._loads = 0
        if not await self.page.evaluate(_START, START_S * 1000):
            raise PhoneFault(
                f"{self._url} shows no MobileGym, as its page has no __SIM__; give the simulator's own URL"
            )
        await self.settle()

    async def reset(self) -> None:
        await self.page.evaluate("() => __SIM__.resetState()")
        await self.load()

    def require_sound(self) -> None:
        if self._trouble:
            raise PhoneFault(f"{self._url} lost its server ({self._trouble}); start that again")
        if self._loads:
            raise PhoneFault(f"{self._url} reloaded or left its page; serve a finished build, which never reloads")

    async def run(self, script: str, argument: Any = None) -> Any:
        return await self.page.evaluate(script, argument)

    async def settle(self) -> None:
        """Until the screen stands still, and nothing more is on its way from the server."""
        give_up_at = time.monotonic() + SETTLE_S
        while (left_s := give_up_at - time.monotonic()) > 0:
            was_loading = bool(self._loading)
            await self.run("(mostMs) => __FARMDESK__.settle(mostMs)", left_s * 1000)
            if not was_loading and not self._loading:
                return

    async def screenshot(self) -> Png:
        # Playwright's own call compresses harder, and takes several times as long.
        whole = {"x": 0, "y": 0, "width": WIDTH, "height": HEIGHT, "scale": PIXEL_RATIO}
        shot = await self._session.send("Page.captureScreenshot", {"optimizeForSpeed": True, "clip": whole})
        return Png(base64.b64decode(shot["data"]))

    def _on_request(self, request: "Request") -> None:
        if urlsplit(request.url)[:2] == self._server and request.resource_type in ("script", "stylesheet", "fetch"):
            self._loading.add(request)

    def _on_answer(self, request: "Request") -> None:
        if request in self._loading and (failure := request.failure or "").startswith(_DROPPED):
            self._trouble = failure
        self._loading.discard(request)

    def _on_load(self, _: "Page") -> None:
        self._loads += 1


async def open_tab(browsers: Browsers, url: str, stack: AsyncExitStack) -> Tab:
    """The caller closes the stack, whether or not this works."""
    context = await browsers.open_context(urlsplit(url).hostname or "", stack)
    await context.add_init_script(files("farmdesk.phones.mobilegym").joinpath("page.js").read_text("utf-8"))
    page = await context.new_page()
    tab = Tab(url, page, await context.new_cdp_session(page))
    await tab.load()
    return tab
