"""A step with a 1080x2400 JPEG on a MobileGym, in the quickest way found: straight through Chromium's own protocol."""

import shutil
from statistics import fmean
from time import perf_counter
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

STEPS, WARM_UP = 80, 12
_TABS_X, _TABS_Y = (135, 225, 315, 45), 770
_CAPTURE = {
    "format": "jpeg",
    "quality": 80,
    "optimizeForSpeed": True,
    "clip": {"x": 0, "y": 0, "width": 360, "height": 800, "scale": 3},
}


def mobilegym_step_ms(url: str) -> float:
    """It goes round the four tabs of the chat app, and waits for no animation."""
    only_its_host = f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {urlsplit(url).hostname}"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[only_its_host])
        page = browser.new_page(viewport={"width": 360, "height": 800}, device_scale_factor=3, is_mobile=True)
        page.goto(url)
        page.wait_for_function("window.__SIM__ && window.__OS__")
        page.evaluate("async () => { await __SIM__.waitForData(); __OS__.openApp('wechat') }")
        page.wait_for_timeout(5000)
        session, times = page.context.new_cdp_session(page), []
        for step in range(WARM_UP + STEPS):
            began = perf_counter()
            session.send("Runtime.evaluate", {"expression": f"__SIM_INPUT__.tap({_TABS_X[step % 4]}, {_TABS_Y})"})
            session.send("Page.captureScreenshot", _CAPTURE)
            times.append(perf_counter() - began)
        browser.close()
    return round(1000 * fmean(times[WARM_UP:]), 1)
