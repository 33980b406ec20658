"""A run's curves as a TensorBoard event file."""

import io
from collections import defaultdict

from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.summary.writer.record_writer import RecordWriter

from farmdesk.errors import BadInput
from farmdesk.runs.folder import RunFolder
from farmdesk.store.run_store import Plotted, RunStore


def events_of(folder: RunFolder) -> bytes:
    """A point's step is its update, and its time is the run's clock, counted from the run's creation."""
    curves: defaultdict[str, list[Plotted]] = defaultdict(list)
    for point in RunStore(folder.path).points().points:
        curves[point.curve].append(point)
    if not curves:
        raise BadInput(f"Run {folder.name} has no curves; name a training run that has got past its start")
    began, file = folder.manifest().created.timestamp(), io.BytesIO()
    writer = RecordWriter(file)
    writer.write(Event(wall_time=began, file_version="brain.Event:2").SerializeToString())
    for name, points in curves.items():
        # The warm start's points all come before the first update.
        is_by_update = len({point.update for point in points}) == len(points)
        for place, point in enumerate(points, 1):
            event = Event(wall_time=began + point.seconds, step=point.update if is_by_update else place)
            event.summary.value.add(tag=name, simple_value=point.value)
            writer.write(event.SerializeToString())
    return file.getvalue()
