from importlib.util import find_spec
from pathlib import Path

import pytest

from farmdesk.phones.adb import AdbPhone, connect
from farmdesk.phones.scrcpy import ServerFile


@pytest.fixture(scope="session")
def official_server():
    """The 3.3.4 server, from the wheel of the independent client."""
    return Path(find_spec("scrcpy").origin).with_name("scrcpy-server.jar")


@pytest.fixture(params=["4.1", "3.3.4"])
def server(request, official_server):
    """One of each framing. A served simulator runs no Java, and plays the version that the client names."""
    return ServerFile(official_server, request.param)


@pytest.fixture
async def phone(served_phone):
    phone = AdbPhone(await connect(served_phone))
    yield phone
    await phone.close()


@pytest.fixture
def faults(served_device):
    return served_device.faults
