from atalaia.config.folder import default_config_dir
from tests.support.administration import workbook


def shipped(name):
    return (default_config_dir() / name).read_text(encoding="utf-8")


def test_a_region_is_added_renamed_and_removed_and_the_desk_follows(desk, admin):
    form = admin.open("regioes/editar/")
    assert "Seria 'Londrina'?" in admin.send(form, "Adicionar", name="5º BPM", towns="Londrna").words
    assert "Outra região já se chama" in admin.send(form, "Adicionar", name="oeste", towns="Lapa").words
    admin.send(form, "Adicionar", name="5º BPM", group="Batalhões", towns="londrina\r\n4126678")
    added = "\n  - name: 5º BPM\n    group: Batalhões\n    towns: [Londrina, Tamarana]\n"
    assert admin.read("regions.yaml") == shipped("regions.yaml") + added
    admin.send(admin.open("regioes/editar/?chave=5%C2%BA+BPM"), "Salvar", name="Quinto")
    assert desk.runtime.regions().named("5º BPM").name == "Quinto"
    admin.send(admin.open("regioes/"), "Remover Quinto")
    assert admin.read("regions.yaml") == shipped("regions.yaml")


def test_a_table_of_regions_asks_which_towns_and_shows_what_it_replaces(desk, admin):
    asked = admin.upload("regioes", "Área;Cidade sede;Municípios\nLitoral;Paranaguá;Matinhos e Morretes\n")
    assert "Qual coluna vale como “Municípios”?" in asked.words
    preview = admin.send(asked, "Atualizar a prévia", towns="#3")
    assert "Troca os municípios de “Litoral" in preview.words
    admin.send(preview, "Gravar")
    assert desk.runtime.regions().named("Litoral").towns == ("Matinhos", "Morretes")
    assert "Linha 2: 'Xanadu' não é um município" in admin.upload("regioes", "BPM;Cidade\n1;Xanadu").words


def test_a_topic_is_tried_before_it_is_saved_and_what_remains_is_said(desk, admin):
    topic = {
        "label": "Crime ambiental",
        "strong": "pesca predatória",
        "sample_title": "Pesca predatória no rio",
    }
    form = admin.open("temas/editar/")
    assert "use ao menos" in admin.send(form, "Testar", **topic | {"weak": "a*"}).words
    tried = admin.send(form, "Testar", **topic)
    assert "Crime ambiental porque o texto diz “pesca predatória”" in tried.words
    assert not (admin.folder / "topics.yaml").exists()
    saved = admin.send(tried, "Adicionar")
    assert "atalaia reindex" in saved.words
    assert desk.runtime.topic_labels()["crime_ambiental"] == "Crime ambiental"
    assert "“pesca predatória”" in admin.send(saved, "Testar", sample_title=topic["sample_title"]).words
    admin.send(saved, "Remover Crime ambiental")
    admin.send(admin.open("temas/editar/?chave=sistema_prisional"), "Salvar", label="Prisões")
    label = next(line for line in shipped("topics.yaml").split("sistema_prisional:")[1].split("\n") if line)
    assert admin.read("topics.yaml") == shipped("topics.yaml").replace(label, "    label: Prisões")


def test_synonyms_are_checked_and_a_change_made_meanwhile_is_shown(admin):
    admin.write("a1, b1\n", "synonyms.txt")
    form = admin.open("sinonimos/")
    assert "A busca ainda usa a lista anterior" in form.words
    admin.write("a1, b1\nc1, d1\n", "synonyms.txt")
    refused = admin.send(form, "Salvar", text="a1, b1\r\nsozinho")
    assert "Linha 2: Uma regra precisa de dois termos" in refused.words
    warned = admin.send(refused, "Salvar", text="a1, b1\r\ne1, f1")
    assert ("sai: c1, d1" in warned.words, admin.read("synonyms.txt")) == (True, "a1, b1\nc1, d1\n")
    assert "Editou synonyms.txt: “e1”, “f1”." in admin.send(warned, "Salvar").words
    rows = [["Termo", "Sinônimos"], ["a1", "b1"], ["g1", "h1, i1"], ["só"]]
    preview = admin.upload("sinonimos", workbook(rows), "s.xlsx")
    assert "Linha 1: é o cabeçalho. Linha 4: Uma regra precisa" in preview.words
    admin.send(preview, "Gravar")
    assert admin.read("synonyms.txt") == "a1, b1\ne1, f1\n\ng1, h1, i1\n"
