import math
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ir.map.background import draw_map_apart
from ir.map.drawing import draw_map
from ir.map.records import TopicMap
from tests.support.subjects import SUBJECTS, subject_texts


def texts_of(each):
    return {f"{subject}-{number}": text for number, (subject, text) in enumerate(subject_texts(each))}


def gap(a, b):
    return math.dist((a.x, a.y), (b.x, b.y))


@pytest.mark.parametrize("each", [2, 3, 30])
def test_each_text_lies_next_to_one_on_its_own_subject(each):
    points = draw_map(texts_of(each), 0).points
    for point in points:
        nearest = min((other for other in points if other != point), key=lambda other: gap(point, other))
        assert nearest.id.partition("-")[0] == point.id.partition("-")[0]


def test_areas_are_named_by_their_own_words_as_written():
    drawn = draw_map(texts_of(30), 0)
    named = set()
    for area in (area for area in drawn.areas if area.level == 0):
        subject = min(drawn.points, key=lambda point: gap(point, area)).id.partition("-")[0]
        assert set(area.words) <= set(SUBJECTS[subject].split())
        named.add(subject)
    assert named == set(SUBJECTS)


def test_another_process_draws_the_same_map_from_texts_in_another_order():
    texts, shares = texts_of(10), []
    assert draw_map_apart(dict(reversed(texts.items())), 0, shares.append) == draw_map(texts, 0)
    assert shares == sorted(shares)
    assert len(shares) > 5
    assert shares[-1] == 1


def test_no_text_gives_an_empty_map_and_one_lies_in_the_middle():
    assert draw_map({}, 0) == TopicMap()
    (point,) = draw_map({"a": "Chuva alaga bairro"}, 0).points
    assert (point.x, point.y) == (0, 0)


def test_of_three_texts_the_two_alike_are_the_closest():
    texts = {"a": "Chuva alaga bairro", "b": "Bairros alagados pela chuva", "c": "Time vence no estádio"}
    a, b, c = draw_map(texts, 0).points
    assert gap(a, b) < min(gap(a, c), gap(b, c))


@pytest.mark.parametrize("count", [2, 3, 9, 10, 40])
@pytest.mark.parametrize("text", ["Chuva alaga o bairro do Boqueirão", "de a o", ""])
def test_identical_texts_get_places_of_their_own(count, text):
    points = draw_map(dict.fromkeys(map(str, range(count)), text), 0).points
    assert min(gap(a, b) for a, b in combinations(points, 2)) > 0


@settings(max_examples=25)
@given(st.lists(st.text(max_size=30) | st.sampled_from(list(SUBJECTS.values())), max_size=14))
def test_any_texts_get_a_place_within_the_frame(texts):
    points = draw_map({str(number): text for number, text in enumerate(texts)}, 0).points
    assert len(points) == len(texts)
    assert all(-1 <= point.x <= 1 and -1 <= point.y <= 1 for point in points)
