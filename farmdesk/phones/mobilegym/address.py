"""A MobileGym's URL, and whether its server answers."""

import re
import time
from urllib.parse import urlsplit, urlunsplit

from farmdesk.errors import BadInput, PhoneFault

REACH_TIMEOUT_S = 5
HOST = re.compile(r"[a-z0-9_][a-z0-9_.-]{0,252}|[0-9a-f:]{2,39}")


def is_url(text: str) -> bool:
    return "://" in text


def checked_url(text: str) -> str:
    """As a phone's id, which is the same however the URL was written."""
    try:
        parts = urlsplit(text)
        is_sound = parts.scheme in ("http", "https") and HOST.fullmatch(parts.hostname or "") and parts.port != 0
    except ValueError:
        is_sound = False
    if "@" in text.partition("://")[2].partition("/")[0]:
        raise BadInput("A MobileGym's URL is shown and stored, so it cannot hold a login; leave that out")
    if not is_sound or not re.fullmatch(r"[!-+\--~]{1,2000}", text):
        raise BadInput(f"{text[:300]!r} is not a MobileGym's URL; write it like http://127.0.0.1:4173")
    path = "" if parts.path == "/" and not parts.query else parts.path or "/" * bool(parts.query)
    return urlunsplit((parts.scheme, parts.netloc.lower(), path, parts.query, ""))


async def reach(url: str) -> float:
    """How long its server takes to answer, in milliseconds."""
    # Every command imports the phones, and few of them need this.
    import aiohttp

    began = time.monotonic()
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=REACH_TIMEOUT_S)) as session,
            session.get(url, allow_redirects=False) as response,
        ):
            status = response.status
    except TimeoutError:
        raise PhoneFault(f"{url} did not answer within {REACH_TIMEOUT_S} s; restart its server") from None
    except aiohttp.ClientSSLError:
        raise PhoneFault(f"{url} has no certificate that this computer trusts; give its http:// URL") from None
    except (aiohttp.ClientError, ValueError):
        raise PhoneFault(f"{url} cannot be reached; start MobileGym's server, and check the URL") from None
    if status >= 400:
        raise PhoneFault(f"{url} answers with HTTP status {status}; check the URL, and that MobileGym is built")
    return (time.monotonic() - began) * 1000
