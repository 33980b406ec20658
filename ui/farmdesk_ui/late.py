"""Importing what is slow to load."""

import asyncio
import gc
import importlib
from types import ModuleType


async def import_late(name: str) -> ModuleType:
    """Import on a thread, so that a live wall keeps moving."""
    module = await asyncio.to_thread(importlib.import_module, name)
    # Modules live for ever, and a full collection that walks them all would drop frames.
    gc.freeze()
    return module
