import pytest

from dashboards.desk.options import DeskOptions


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("port", 0),
        ("public_url", "atalaia.example"),
        ("public_url", "https://intranet.example/atalaia"),
        ("kibana_url", "javascript:x"),
        ("database_url", "mysql://host/name"),
        ("timezone", "Curitiba"),
        ("trusted_proxy", "10.0.0.0/8"),
    ],
)
def test_a_wrong_option_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        DeskOptions(**{name: value})
