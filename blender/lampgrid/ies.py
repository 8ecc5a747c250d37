"""Cycles counts the planes of an IES file clockwise, and lampgrid the other way, so files are mirrored."""

import re
from dataclasses import dataclass

TYPE_C = 1
# Places among the numbers that follow the tilt.
VERTICAL_COUNT_AT = 3
PLANE_COUNT_AT = 4
TYPE_AT = 5
ANGLES_AT = 13
HALF_TURN = 180.0
TURN = 360.0


@dataclass
class Profile:
    content: bytes
    is_type_c: bool


def as_cycles_shows(content: bytes) -> Profile:
    """Raises ValueError if it is no IES file."""
    tilt = re.search(rb"TILT\s*=\s*(\S+).*", content)
    if tilt is None:
        raise ValueError("it has no TILT line")
    words = content[tilt.end() :].replace(b",", b" ").split()
    try:
        start = 2 + 2 * int(words[1]) if tilt[1] == b"INCLUDE" else 0
        vertical_count, plane_count, kind = (
            int(float(words[start + at])) for at in (VERTICAL_COUNT_AT, PLANE_COUNT_AT, TYPE_AT)
        )
    except (IndexError, ValueError):
        raise ValueError("its header is broken") from None
    planes_at = start + ANGLES_AT + vertical_count
    values_at = planes_at + plane_count
    if min(vertical_count, plane_count) < 1 or len(words) < values_at + plane_count * vertical_count:
        raise ValueError("it is cut short")
    angles = [float(word) for word in words[planes_at:values_at]]
    # One that ends by half a turn is its own mirror image.
    if kind != TYPE_C or angles[-1] <= HALF_TURN:
        return Profile(content, is_type_c=kind == TYPE_C)

    planes = [words[values_at + index * vertical_count :][:vertical_count] for index in range(plane_count)]
    if angles[0] == 0 and angles[-1] < TURN:
        angles.append(TURN)
        planes.append(planes[0])
    words[start + PLANE_COUNT_AT] = b"%d" % len(angles)
    rows = [words[:planes_at], [b"%g" % (TURN - angle) for angle in reversed(angles)], *reversed(planes)]
    return Profile(b"\n".join([content[: tilt.end()], *map(b" ".join, rows), b""]), is_type_c=True)
