"""Kept for programs written against 0.1.0. Our maps draw `dashboards.geography.boundaries`."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

from scipy.spatial import Delaunay

Point = tuple[float, float]

# A longer stretch without a seat is taken for a bay in the border. This is about 75 km.
_LONGEST_EDGE_DEGREES = 0.7


def outline(points: Sequence[Point]) -> list[Point]:
    """A concave hull: triangles are peeled from the outside, longest edge first, while one ring remains."""
    points = sorted(set(points))
    if len(points) < 4:
        return points
    triangles = {frozenset(map(int, corners)) for corners in Delaunay(points, qhull_options="QJ").simplices}
    while True:
        uses = Counter(triangle - {corner} for triangle in triangles for corner in triangle)
        rim = [edge for edge, times in uses.items() if times == 1]
        on_rim = {corner for edge in rim for corner in edge}
        peelable = [
            (math.dist(*(points[end] for end in triangle - {inner})), sorted(triangle))
            for triangle in triangles
            for inner in triangle - on_rim
            if uses[triangle - {inner}] == 1
        ]
        if not peelable or max(peelable)[0] <= _LONGEST_EDGE_DEGREES:
            return [points[corner] for corner in _ring(rim)]
        triangles.remove(frozenset(max(peelable)[1]))


def _ring(edges: Sequence[frozenset[int]]) -> list[int]:
    ring = [min(map(min, edges))]
    while onward := {end for edge in edges if ring[-1] in edge for end in edge}.difference(ring):
        ring.append(min(onward))
    return ring
