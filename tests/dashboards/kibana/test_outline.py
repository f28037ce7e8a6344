from dashboards.kibana.outline import outline


def test_it_follows_a_bay_and_passes_only_through_points_on_the_edge():
    bay = {(x, y) for x in range(3, 8) for y in range(4, 11)}
    land = [(x / 4, y / 4) for x in range(11) for y in range(11) if (x, y) not in bay]
    ring = outline(land)
    assert {(0, 0), (2.5, 2.5), (1.25, 0.75)} <= set(ring)
    assert (1.25, 0.25) not in ring
    assert len(set(ring)) == len(ring)


def test_a_state_with_one_municipality_has_an_outline_too():
    assert outline([(-47.9, -15.8)]) == [(-47.9, -15.8)]
