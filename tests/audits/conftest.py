from tests.runs.helpers import service  # noqa: F401
from tests.service.helpers import client, keys  # noqa: F401
