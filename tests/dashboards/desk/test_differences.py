from hypothesis import given
from hypothesis import strategies as st

from dashboards.desk.differences import changed_passages

LINES = st.lists(st.sampled_from(["um", "dois", "três", "mortos,", "<b>"]), min_size=1).map(" ".join)


def test_only_changed_paragraphs_are_shown_and_only_their_changed_words_are_marked():
    assert changed_passages("Igual.\nHouve dois feridos.", "Igual.\n\nHouve três feridos.") == [
        [("same", "Houve "), ("removed", "dois "), ("added", "três "), ("same", "feridos.")]
    ]


def test_a_rewritten_paragraph_is_replaced_whole():
    old, new = "A polícia procura o autor do crime", "Testemunhas contaram que o carro fugiu"
    assert changed_passages(old, new) == [[("removed", old), ("added", new)]]


@given(LINES, LINES)
def test_the_pieces_rebuild_both_versions(old, new):
    (pieces,) = changed_passages(old, new) or [[("same", old)]]
    assert "".join(text for kind, text in pieces if kind != "added") == old
    assert "".join(text for kind, text in pieces if kind != "removed") == new
