"""The size at which a screenshot passes through a model's image processor unchanged."""

import math

Size = tuple[int, int]


def fitted(size: Size, patch: int, min_pixels: int, max_pixels: int) -> Size:
    """Each side is a multiple of `patch`. The minimum prevails, as the server would enlarge anything smaller."""
    area = size[0] * size[1]
    # `round` takes halves to even, as the processors do.
    width, height = (max(1, round(side / patch)) * patch for side in size)
    if width * height > max_pixels:
        width, height = (max(1, math.floor(side / math.sqrt(area / max_pixels) / patch)) * patch for side in size)
    if width * height < min_pixels:
        width, height = (math.ceil(side * math.sqrt(min_pixels / area) / patch) * patch for side in size)
    return width, height
