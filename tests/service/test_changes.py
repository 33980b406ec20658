"""A desk that saw a state which came and went between two of the service's polls must be told to look again."""

import asyncio
from typing import get_args

import pytest

from farmdesk.service.client import Client
from farmdesk.service.server import serving
from farmdesk.service.views import Topic
from tests.runs.helpers import evaluate


@pytest.fixture
async def desk(service):
    async with serving(service, "token") as url, Client(url, "token") as client:
        yield client


async def settled(service):
    """Events that poll again only when the next is asked for."""
    events = service.events()
    for _ in get_args(Topic):
        await anext(events)
    return events


async def test_a_phone_that_came_and_went(service, desk):
    events = await settled(service)
    phone = await service.add_simulator()
    assert phone in await desk.list_phones()
    await service.remove_phone(phone.id)
    assert await asyncio.wait_for(anext(events), 30) == "phones"


async def test_a_run_that_came_and_went(service, desk):
    events = await settled(service)
    await evaluate(service, "starter", agent="idle")
    [run] = await desk.list_runs()
    await service.delete_run(run.run)
    assert await asyncio.wait_for(anext(events), 30) == "runs"


async def test_mere_reading_changes_nothing(service, desk):
    events = await settled(service)
    await asyncio.gather(desk.list_phones(), desk.list_runs(), desk.list_requests())
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(anext(events), 0.7)
