import pytest

from ir.search.renaming import with_portals_renamed

NAMES = {"Gazeta do Norte": "Folha (Norte)", "Tribuna": "Voz", "Voz": "Tribuna", "diario.example": "Diário"}


@pytest.mark.parametrize(
    ("query", "renamed"),
    [
        ('roubo portal:"gazeta do NORTE" tribuna', 'roubo portal:"Folha Norte" tribuna'),
        ("site:'Gazeta do Norte'", 'site:"Folha Norte"'),
        ("portal:gazeta-do-norte -portal:tribuna", 'portal:"Folha Norte" -portal:"Voz"'),
        ("portal:(Tribuna OU Voz OU Outro)", 'portal:("Voz" OU "Tribuna" OU Outro)'),
        ("portal:Gazeta* roubo", 'portal:(Gazeta* OU "Folha Norte") roubo'),
        ("(portal:diario.example)", '(portal:(diario.example OU "Diário"))'),
        ('portal:(diario.example OU "Diário")', 'portal:(diario.example OU "Diário")'),
        ("portal:Gazeta titulo:Tribuna", "portal:Gazeta titulo:Tribuna"),
        ("", ""),
    ],
)
def test_only_portal_filters_follow_a_rename(query, renamed):
    assert with_portals_renamed(query, NAMES) == renamed
