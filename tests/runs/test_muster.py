import asyncio
from unittest.mock import AsyncMock, Mock

import pytest

from farmdesk.runs.manifest import PhoneChange
from farmdesk.runs.muster import Muster
from farmdesk.runs.status import Status


async def test_a_phone_is_said_to_be_leaving_before_it_is_struck_off_and_stays_if_that_fails():
    muster, status, written = Muster.__new__(Muster), Status(), []
    muster._status, muster._changing, muster._leases, muster._opened = status, asyncio.Lock(), Mock(), AsyncMock()
    muster._recorder = Mock(write_status=AsyncMock(side_effect=lambda: written.append([*status.leaving])))
    muster._folder = Mock(add_phone_change=Mock(side_effect=OSError("full")))
    with pytest.raises(OSError, match="full"):
        await muster.change(PhoneChange.model_construct(joined=(), left=("sim-1",)))
    assert (written, status.leaving) == ([["sim-1"]], [])
