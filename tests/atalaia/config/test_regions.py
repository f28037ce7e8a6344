from collections import Counter

import pytest

from atalaia.config.folder import default_config_dir
from atalaia.config.region_additions import Choices, parse_region_table, read_regions
from atalaia.config.region_editing import with_regions
from atalaia.config.regions import parse_regions
from atalaia.context import Context
from ir.enrich.municipalities import load_municipalities
from ir.errors import InputError
from ir.regions import Region

SHIPPED = (default_config_dir() / "regions.yaml").read_text(encoding="utf-8")
AREAS = {"5º BPM": ("Londrina", "Tamarana"), "4º BPM": ("Maringá",)}


def parsed(text, state="PR"):
    return parse_regions(text, "regions.yaml", state)


def read(tmp_path, text, **choices):
    (tmp_path / "áreas.csv").write_text(text, encoding="utf-8")
    return read_regions(tmp_path / "áreas.csv", "PR", Choices(**choices))


def test_the_shipped_mesoregions_come_first_and_divide_the_state():
    regions = parsed(SHIPPED)
    default = [region for region in regions.regions if region.group == regions.regions[0].group]
    assert len(default) == 10
    assert Counter(town for r in default for town in r.towns) == Counter(
        m.name for m in load_municipalities()
    )
    assert [len(regions.named(name).towns) for name in ("rmc", "litoral", "fronteira")] == [29, 7, 139]
    assert regions.of("Toledo") == ("Oeste Paranaense", "Faixa de fronteira")


def test_the_shipped_regions_are_left_out_in_another_state():
    assert parsed(SHIPPED.replace("state: PR", "state: SC")).regions == ()


@pytest.mark.parametrize(
    "towns",
    [
        "[Londrina, tamarana]",
        "LONDRINA, Tamarana",
        "Londrina e Tamarana",
        "\n      - 4113700\n      - Tamarana/PR",
    ],
)
def test_towns_are_listed_in_any_plain_way(towns):
    assert parsed(f"regions:\n  - name: A\n    towns: {towns}\n").regions[0].towns == ("Londrina", "Tamarana")


@pytest.mark.parametrize(
    ("entries", "complaint"),
    [
        (
            "  - name: A\n    towns:\n      - Irati\n      - Cascavell\n",
            "regions.yaml:5: .*did you mean 'Cascavel'",
        ),
        ("  - name: A\n    towns: [São José]\n", "regions.yaml:3: .*'São José dos Pinhais'"),
        ("  - name: A\n", "regions.yaml:2: 'A' has no towns"),
        ("  - towns: [Irati]\n", "regions.yaml:2: this region has no name"),
        (
            "  - name: Sul\n    towns: Irati\n  - name: B\n    aliases: sul\n    towns: Irati\n",
            ":4: .*at line 2",
        ),
        ("  - name: A\n    town: Irati\n", "regions.yaml:3: unknown key 'town'; did you mean 'towns'"),
    ],
)
def test_a_mistake_is_named_with_its_line(entries, complaint):
    with pytest.raises(InputError, match=complaint):
        parsed(f"regions:\n{entries}")


def test_a_folder_without_the_file_uses_the_shipped_one_until_it_has_its_own(tmp_path):
    context = Context({"ATALAIA_CONFIG": str(tmp_path), "ATALAIA_DATA": str(tmp_path / "data")})
    assert context.regions() == parsed(SHIPPED)
    (tmp_path / "regions.yaml").write_text("regions:\n  - name: A\n    towns: Irati\n", encoding="utf-8")
    assert context.regions().of("Irati") == ("A",)


@pytest.mark.parametrize(
    "text",
    [
        "Batalhão;Município\n5º BPM;Londrina\n5º BPM;Tamarana\n4º BPM;Maringá\n",
        "Batalhão;Município\n5º BPM;Londrina\n;Tamarana\n4º BPM;Maringá\nTotal;3\n",
        "5º BPM,Londrina\n5º BPM,Tamarana\n4º BPM,MARINGA\n",
        "Área;Municípios\n5º BPM;Londrina, Tamarana\n4º BPM;Maringá\n",
        "Áreas da PM;;\n\nCód. IBGE;Cidade;BPM\n4113700;Londrina;5º\n4126678;Tamarana;5º\n"
        "4115200;Maringá;4º\n",
    ],
)
def test_a_spreadsheet_is_read_as_people_save_it(tmp_path, text):
    assert {region.name: region.towns for region in read(tmp_path, text)} == AREAS


def test_several_possible_columns_are_not_guessed_between(tmp_path):
    text = "Município;AISP;RISP\nIrati;8;4\n"
    with pytest.raises(InputError, match="--column"):
        read(tmp_path, text)
    assert read(tmp_path, text, column="aisp") == [Region("AISP 8", "AISP", ("Irati",))]
    assert read(tmp_path, text, name="Sul") == [Region("Sul", "Outras regiões", ("Irati",))]


def test_the_towns_own_names_are_not_taken_for_regions(tmp_path):
    with pytest.raises(InputError, match="--name"):
        read(tmp_path, "Código IBGE;Nome\n4113700;Londrina\n4115200;Maringá\n")


def test_every_unknown_town_is_told_at_once(tmp_path):
    with pytest.raises(InputError, match=r"(?s)csv:2: .*'Londrina'.*csv:4: .*'Maringá'"):
        read(tmp_path, "Área;Cidade\nA;Londrna\nA;Irati\nB;Maringuá\n")


@pytest.mark.parametrize(
    "text", ["", "regions: []\n", "# nota\nregions:\n", "regions:\n- name: A\n  towns: Irati\n# fim", SHIPPED]
)
def test_regions_are_added_to_any_usual_layout_and_any_name_stays_text(text):
    added = [Region(name, "g: #1", ("Castro",)) for name in ("x: [y]", "- 'no'", "007")]
    edited = with_regions(text, "regions.yaml", "PR", added)
    assert parsed(edited).regions == (*parsed(text).regions, *added)
    assert all(line in edited for line in text.splitlines() if line.startswith("#"))


def test_a_replaced_region_keeps_its_place_its_aliases_and_the_comments_around_it():
    text = (
        "regions:\n  - name: A\n    aliases: [Um]\n    towns:\n      - Irati\n\n  # nota\n"
        "  - name: B\n    towns: Lapa\n"
    )
    edited = with_regions(text, "regions.yaml", "PR", [Region("a", "Nova", ("Castro",))])
    assert [(r.name, r.aliases, r.towns) for r in parsed(edited).regions] == [
        ("A", ("Um",), ("Castro",)),
        ("B", (), ("Lapa",)),
    ]
    assert "# nota" in edited


def test_only_a_column_of_codes_puts_a_row_in_another_state_and_that_is_said():
    table = """BPM;Município;População do município;Código IBGE
5º BPM;Londrina;555965;4113700
4º BPM;Maringá;409657;\uff14\uff11\uff11\uff15\uff12\uff10\uff10
4º BPM;Cascavel;72720;2303501
"""
    columns, regions = parse_region_table(table, "a.csv", "PR", Choices())
    assert [region.towns for region in regions] == [("Londrina",), ("Maringá",)]
    assert "Rows of other states, left out: 1, the first at line 4." in str(columns)
