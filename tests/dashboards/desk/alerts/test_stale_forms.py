from dashboards.desk.alerts.models import Channel
from tests.support.alerting import add_alert
from tests.support.desk import filled


def test_a_form_left_open_undoes_nothing_that_was_changed_meanwhile(desk):
    client, alert = desk.client(desk.admin), add_alert(desk.admin, "q=roubo")
    first, second = (Channel.objects.create(name=name, url="json://127.0.0.1/") for name in "AB")
    alert.channels.set([first])
    paths = alert.get_absolute_url(), f"/alertas/canais/{first.pk}/"
    alert_page, channel_page = map(client.get, paths)
    client.post(paths[0], filled(alert_page, paths[0], channels=second.pk))
    assert client.post(paths[0], filled(alert_page, paths[0], name="Roubos")).status_code == 302
    client.post(paths[1], filled(channel_page, None, is_active=None))
    assert client.post(paths[1], filled(channel_page, None, name="Plantão")).status_code == 302
    alert.refresh_from_db()
    first.refresh_from_db()
    assert (alert.search.name, list(alert.channels.all())) == ("Roubos", [second])
    assert (first.name, first.is_active) == ("Plantão", False)
