"""A job that counts, so that tests can steer a run without training anything."""

import asyncio

from farmdesk.errors import FarmDeskError


class Counting:
    def prepare(self, workspace, settings):
        return {"tasks": "starter", "phones": "sim:2"} | dict(settings)

    async def run(self, context):
        checkpoint = context.folder / "count"
        count = int(checkpoint.read_text()) if checkpoint.exists() else 0
        await context.rewind(count - 1)
        if context.settings.get("fail") == "clearly":
            raise FarmDeskError("the model is down; start it")
        if context.settings.get("fail"):
            raise KeyError("oops")
        try:
            while True:
                context.plot({"count": count, "nan": float("nan")}, update=count, steps=count, seconds=0)
                count += 1
                context.report("counting", None, steps=count, updates=count)
                await asyncio.sleep(0.01)
        finally:
            while (context.folder / "slow-save").exists():
                await asyncio.sleep(0.01)
            checkpoint.write_text(str(count))
