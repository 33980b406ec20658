from tests.runs.helpers import counting_job, no_run_outlives_its_test, service  # noqa: F401
from tests.service.helpers import client, keys, only_the_tests_scrcpy, scrcpy_server  # noqa: F401
