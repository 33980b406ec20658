import asyncio
import sys

import pytest

from farmdesk.errors import FarmDeskError
from farmdesk.service.training import installing
from farmdesk_trainer.serving.environment import VARIABLE
from tests.runs.helpers import is_gone, until

SLOW = "import os, sys, time; print(os.getpid(), file=sys.stderr, flush=True); time.sleep(300)"


async def test_the_installers_own_refusal_reaches_the_caller(service, monkeypatch):
    monkeypatch.setenv(VARIABLE, sys.executable)
    with pytest.raises(FarmDeskError, match=f"^{VARIABLE} names another environment"):
        await service.install_vllm()


async def test_its_lines_are_the_jobs_progress_and_cancelling_ends_it(service, monkeypatch):
    monkeypatch.setattr(installing, "COMMAND", (sys.executable, "-c", SLOW))
    work = asyncio.create_task(service.install_vllm("job"))

    async def stage():
        return (await service.job_progress("job")).stage

    pid = int(await until(stage))
    await service.cancel_job("job")
    with pytest.raises(FarmDeskError, match="Cancelled"):
        await work
    assert is_gone(pid)
