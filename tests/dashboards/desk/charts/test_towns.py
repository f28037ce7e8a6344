from dashboards.desk.charts.towns import town_map


def test_towns_lie_where_they_are_and_grow_with_their_articles():
    drawn = town_map({"Foz do Iguaçu": 10, "Curitiba": 40, "Londrina": 1, "Atlântida": 9}, str, "PR")
    curitiba, foz, londrina = drawn.bubbles
    assert foz.x < londrina.x < curitiba.x and londrina.y < curitiba.y
    assert curitiba.radius == 2 * foz.radius
    assert all(0 < town.x < drawn.width and 0 < town.y < drawn.height for town in drawn.bubbles)


def test_of_two_neighbours_only_the_busier_is_labelled():
    assert [town.name for town in town_map({"Pinhais": 3, "Curitiba": 9}, str, "PR").labelled] == ["Curitiba"]


def test_with_no_town_the_state_is_still_drawn():
    drawn = town_map({}, str, "PR")
    assert (drawn.bubbles, drawn.seats.count("M"), drawn.land.endswith("Z")) == ([], 399, True)
