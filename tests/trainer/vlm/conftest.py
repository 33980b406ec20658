from functools import cache

import pytest

from tests.trainer.vlm import tiny


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """The folder of a family's tiny model, which is built once."""
    return cache(lambda family="qwen3-vl": tiny.build(tmp_path_factory.mktemp("models"), family))
