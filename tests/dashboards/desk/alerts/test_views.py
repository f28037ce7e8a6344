import re
from datetime import timedelta

from playwright.sync_api import expect

from dashboards.desk.alerts.models import Alert, Channel, Delivery
from dashboards.desk.models import AuditEvent, SavedSearch
from tests.support.alerting import add_alert, add_channel, announced
from tests.support.articles import make_article
from tests.support.searching import store


def actions():
    return list(AuditEvent.objects.order_by("pk").values_list("action", flat=True))


def test_an_analyst_turns_a_search_into_an_alert_and_tests_it(desk, page, webhook, mailbox, turn):
    add_channel(webhook, name="Sistema")
    add_channel(mailbox, name="E-mail do plantão")
    store(desk.engine, [make_article(title="Tiroteio antigo", backfill=True)])
    page.goto("/alertas/")
    page.get_by_role("link", name="Fazer uma busca").click()
    page.locator("#q").fill("tiroteio")
    page.keyboard.press("Enter")
    page.wait_for_url("**/*q=tiroteio*")
    page.get_by_role("link", name="Criar alerta").click()
    expect(page.get_by_label("Horário do resumo")).to_be_hidden()
    page.get_by_label("Nome do alerta").fill("Tiroteios")
    page.get_by_role("button", name="Salvar alerta").click()
    expect(page.get_by_text("Escolha pelo menos um canal.")).to_be_visible()
    page.get_by_label("Sistema").check()
    page.get_by_role("button", name="Salvar alerta").click()
    page.get_by_role("button", name="Enviar teste").click()
    expect(page.get_by_text("Teste entregue ao canal “Sistema”")).to_be_visible()

    store(desk.engine, [make_article(id="a", title="Tiroteio <img src=x> no centro")])
    turn()
    page.reload()
    expect(page.locator("tr", has_text="[Tiroteios] Tiroteio <img src=x> no centro")).to_contain_text(
        "Entregue"
    )
    page.get_by_role("link", name="Ver 1 caso encontrado").click()
    expect(page.get_by_role("link", name="Tiroteio <img src=x> no centro")).to_be_visible()
    assert (announced(webhook), mailbox.received) == ([[], ["a"]], [])
    assert actions() == ["alert.created", "alert.tested"]


def test_an_alert_is_changed_paused_and_deleted_with_a_record_of_each(desk, webhook):
    alert, client = add_alert(desk.analyst, "q=roubo", webhook), desk.client()
    url = alert.get_absolute_url()
    client.post(url, {"name": "Roubos", "frequency": "daily", "digest_time": "00:00", "channels": [1]})
    client.post(url + "situacao/", {"active": "0"})
    listed = client.get("/alertas/").text
    assert all(text in listed for text in ("Roubos", "Resumo diário às 00:00", "Pausado"))
    client.post(url + "excluir/")
    assert (Alert.objects.count(), SavedSearch.objects.count()) == (0, 1)
    assert actions() == ["alert.changed", "alert.paused", "alert.deleted"]


def test_alerts_are_private_and_channels_are_for_admins(desk, webhook):
    alert = add_alert(desk.admin, "q=roubo", webhook)
    reserved, client = add_channel(webhook, for_analysts=False), desk.client()
    delivery = Delivery.objects.create(alert=alert, channel=reserved, status="failed")
    own = [f"{alert.pk}/{action}" for action in ("", "casos/", "teste/", "situacao/", "excluir/")]
    own += [f"novo/?saved={alert.search_id}", "novo/?saved=²", f"entregas/{delivery.pk}/reenviar/"]
    assert {client.post(f"/alertas/{path}").status_code for path in own} == {404}
    channels = ("", "novo/", "1/", "1/teste/", "1/excluir/")
    assert {client.post(f"/alertas/canais/{path}").status_code for path in channels} == {403}
    client.post("/alertas/novo/?q=x", {"name": "x", "frequency": "immediate", "channels": [reserved.pk]})
    assert (Alert.objects.count(), webhook.tried) == (1, [])


def test_a_search_with_a_mistake_or_no_channel_says_what_to_do(desk):
    assert "Falta fechar este parêntese" in desk.client().get("/alertas/novo/?q=(roubo").text
    assert "Peça a um administrador" in desk.client().get("/alertas/novo/?q=roubo").text


def test_an_admin_defines_a_channel_whose_address_is_never_shown_again(desk, webhook):
    client, address = desk.client(desk.admin), webhook.url + "/segredo"
    assert "não reconhecido" in client.post("/alertas/canais/novo/", {"name": "A", "address": "nada"}).text
    client.post("/alertas/canais/novo/", {"name": "A", "address": address, "for_analysts": "on"})
    client.post("/alertas/canais/1/", {"name": "B", "address": "", "is_active": "on"})
    assert Channel.objects.values_list("name", "url", "is_active").get() == ("B", address, True)
    webhook.status = 403
    shown = client.post("/alertas/canais/1/teste/", follow=True).text + client.get("/alertas/canais/").text
    assert "não aceitou o teste" in shown and "Com falha" in shown
    assert "segredo" not in shown + str(list(AuditEvent.objects.values()))
    assert "Canal excluído" in client.post("/alertas/canais/1/excluir/", follow=True).text
    assert actions() == ["channel.created", "channel.changed", "channel.tested", "channel.deleted"]


def test_a_form_sent_twice_makes_one_alert(desk, webhook):
    first, second, client = add_channel(webhook), add_channel(webhook), desk.client()
    form = {"name": "Roubos", "frequency": "immediate", "digest_time": "07:00", "channels": [first.pk]}
    queries = ("q=roubo", "q=roubo", "q=roubo&period=7d&sort=date")
    assert len({client.post(f"/alertas/novo/?{query}", form).url for query in queries}) == 1
    assert (Alert.objects.count(), SavedSearch.objects.count()) == (1, 1)
    client.post("/alertas/novo/?q=furto", form)
    client.post("/alertas/novo/?q=roubo", form | {"channels": [second.pk]})
    for hour in ("07:00", "18:00"):
        client.post("/alertas/novo/?q=roubo", form | {"frequency": "daily", "digest_time": hour})
    desk.client(desk.admin).post("/alertas/novo/?q=roubo", form)
    assert Alert.objects.count() == 6


def test_changing_an_alerts_search_is_told_and_audited_as_a_change_to_the_alert(desk, webhook):
    alert = add_alert(desk.analyst, "q=roubo", webhook)
    reply = desk.client().post(f"/salvas/{alert.search_id}/atualizar/?q=furto", follow=True)
    assert "valem também para os alertas" in reply.text
    assert "furto" in AuditEvent.objects.get(action="alert.changed").detail


def test_whoever_gets_a_digest_can_follow_its_links(desk, webhook, turn):
    alert = add_alert(desk.analyst, "q=tiroteio NÃO sigiloso", webhook, frequency="daily")
    for day, title in enumerate(("Tiroteio de ontem", "Tiroteio de hoje")):
        store(desk.engine, [make_article(title=title)])
        turn(alert.next_digest_at + timedelta(days=day))
    message, colleague = webhook.received[1]["message"], desk.client(desk.add_user("bia"))
    everything, pause = (
        re.search(f"{words}.*: {desk.url}(.+)", message)[1] for words in ("Veja todos", "Para pausar")
    )
    listed = colleague.get(everything).text
    assert "Tiroteio de hoje" in listed and "Tiroteio de ontem" not in listed
    assert desk.visitor().get(everything).status_code == 302
    for shown in (colleague.get(pause).text, colleague.get(pause + "casos/").text):
        assert "fale com ana" in shown and not any(
            word in shown for word in ("sigiloso", "Plantão", "Tiroteio")
        )
    assert colleague.post(pause + "situacao/", {"active": "0"}).status_code == 404
    assert "Retomar" in desk.client(desk.admin).post(pause + "situacao/", {"active": "0"}, follow=True).text
    assert not Alert.objects.get().is_active
    alert.delete()
    assert "Esta lista não existe mais" in colleague.get(everything).text


def test_a_channels_test_goes_to_the_address_typed_which_is_saved_only_if_it_works(desk, webhook):
    client, channel = desk.client(desk.admin), add_channel(webhook)
    typed = webhook.url + "/novo"
    form = {"name": channel.name, "address": typed, "is_active": "on", "trial": "1"}
    webhook.status = 404
    shown = client.post("/alertas/canais/1/", form).text
    assert f'value="{typed}"' in shown and "Nada foi salvo" in shown and "HTTP 404" in shown
    assert (Channel.objects.get().url, Delivery.objects.count()) == (webhook.url, 0)
    webhook.status = 200
    assert "Teste entregue" in client.post("/alertas/canais/1/", form, follow=True).text
    client.post("/alertas/canais/novo/", form | {"name": "Outro"})
    assert [channel.url for channel in Channel.objects.all()] == [typed] * 2
    assert (webhook.paths, Delivery.objects.filter(status="sent").count()) == (["/avisos/novo"] * 3, 2)


def test_an_alerts_test_goes_to_the_channels_ticked(desk, webhook, mailbox):
    alert, mail = add_alert(desk.analyst, "q=roubo", webhook), add_channel(mailbox)
    form = {"name": "Roubos", "frequency": "immediate", "channels": [mail.pk], "trial": "1"}
    desk.client().post(alert.get_absolute_url(), form)
    assert (webhook.tried, len(mailbox.received), list(alert.channels.all())) == ([], 1, [mail])


def test_an_alert_that_could_never_fire_is_not_created(desk):
    reply = desk.client().get("/alertas/novo/?q=regiao:atlantida")
    assert reply.status_code == 400 and "atlantida" in reply.text
