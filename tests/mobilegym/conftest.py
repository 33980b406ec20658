import pytest

from farmdesk.phones.mobilegym import MobileGymPhone
from tests.cli.conftest import farmdesk  # noqa: F401
from tests.runs.helpers import no_run_outlives_its_test, service  # noqa: F401


@pytest.fixture
async def phone(stand_in):
    phone = MobileGymPhone(stand_in.url)
    yield phone
    await phone.close()
