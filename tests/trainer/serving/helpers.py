import json
from pathlib import Path

from farmdesk_trainer.config import TrainConfig
from tests.runs.helpers import is_gone, until

PACKAGE = {
    "vllm/__init__.py": "__version__ = '0.36.0'",
    "vllm/platforms.py": "import os\nclass current_platform: device_type = os.environ.get('STAND_IN_DEVICE', 'cuda')",
    "vllm/entrypoints/openai/api_server.py": Path(__file__).with_name("stand_in.py").read_text(),
}


def settings(model, **more):
    return TrainConfig(model=model, sampler="vllm", **more)


def weights(text, rank=16):
    def write(folder):
        (folder / "adapter_config.json").write_text(json.dumps({"r": rank}))
        (folder / "weights").write_text(text)

    return write


async def ask(engine, text="hello", greedy=False):
    return await engine.generate([{"role": "user", "content": text}], greedy=greedy)


def starts(folder):
    file = folder / "starts"
    return [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []


async def all_gone(started):
    assert started
    await until(lambda: all(is_gone(pid) for each in started for pid in each["pids"]))
