import random
from itertools import pairwise

from dashboards.geography.boundaries import area, border, rings_of
from dashboards.geography.drawing import WIDTH, draw
from dashboards.geography.shading import EMPTY, SHADES, colour_of, figure, steps_for
from ir.enrich.municipalities import Municipality, load_municipalities
from ir.regions import Region

TOWNS = load_municipalities()


def holds_its_seat(town):
    edges = (edge for ring in rings_of(town) for edge in pairwise(ring))
    crossing = [(a, b) for a, b in edges if (a[1] > town.lat) != (b[1] > town.lat)]
    return sum(town.lon < a[0] + (town.lat - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) for a, b in crossing) % 2


def test_the_towns_tile_the_state_and_lie_around_their_seats():
    rings = [ring for town in TOWNS for ring in rings_of(town)]
    (state,) = border(rings)
    assert abs(area(state) - sum(map(area, rings))) < 1e-6
    assert 0.97 < area(state) * 111.2**2 * 0.909 / 199_299 < 1.03  # square kilometres, at 24.6° south
    # The others lie by a border, which simplifying has moved.
    assert sum(map(holds_its_seat, TOWNS)) >= 379


def test_a_town_without_a_boundary_still_shows():
    assert holds_its_seat(Municipality("4299999", "Nova", -27, -50))


def test_every_figure_has_a_step_and_a_larger_one_is_never_lighter():
    chance = random.Random(1)
    for _ in range(300):
        most, decimals = 10 ** chance.uniform(-2, 6), chance.choice((0, 3))
        values = sorted(round(most * chance.random() ** 4, decimals) for _ in range(chance.randint(0, 40)))
        steps = steps_for(values)
        darkness = [(EMPTY, *SHADES).index(colour_of(value, steps)) for value in values]
        assert darkness == sorted(darkness) and [d > 0 for d in darkness] == [value > 0 for value in values]
        assert len({step.label for step in steps}) == len(steps)


def test_a_map_of_one_region_is_filled_by_it_and_names_what_fits():
    towns = ("Curitiba", "Pinhais", "Colombo")
    region = Region("Capital e vizinhas", "", towns, ("Capital", "C1"))
    drawing = draw({"Curitiba": 9, "Pinhais": 1, "Toledo": 50, "Colombo": 0}, "PR", [region], towns)
    assert [(town.name, value) for town, value, _ in drawing.shaded] == [("Curitiba", 9), ("Pinhais", 1)]
    assert [label.text for label in drawing.labels(18)] == ["Curitiba", "Pinhais", "Capital"]
    ((*outline,),) = drawing.sheet.land.rings
    assert all(0 < x < WIDTH and 0 < y < drawing.sheet.height for x, y in outline)
    assert max(y for _, y in outline) > 0.95 * drawing.sheet.height


def test_figures_keep_their_grams_until_they_would_read_as_millions():
    assert [figure(value) for value in (0, 100, 0.185, 1200, 5425.987)] == [
        "0",
        "100",
        "0,185",
        "1.200",
        "5.425,99",
    ]
