"""The form for a daily sending."""

from __future__ import annotations

from typing import Any

from django import forms
from django.db.models import Q

from dashboards.desk.alerts.mail import NotifyEmail
from dashboards.desk.alerts.models import Channel
from dashboards.desk.alerts.transport import open_service
from dashboards.desk.briefing.models import Covers, Schedule
from dashboards.desk.editing import EditForm
from dashboards.desk.models import User
from dashboards.desk.runtime import current


class ScheduleForm(EditForm, forms.ModelForm):  # type: ignore[type-arg]
    hour = forms.TimeField(label="Horário", widget=forms.TimeInput(attrs={"type": "time"}, format="%H:%M"))
    covers = forms.TypedChoiceField(
        label="Período",
        choices=Covers.choices,
        coerce=int,
        widget=forms.RadioSelect,
        help_text="O que for noticiado depois do envio sai à parte no boletim seguinte.",
    )
    channels = forms.ModelMultipleChoiceField(
        Channel.objects.none(),
        label="Para quem",
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": "Escolha pelo menos um canal de e-mail.",
            "invalid_choice": "Um dos canais escolhidos não está mais disponível.",
        },
    )
    regions = forms.MultipleChoiceField(
        label="Regiões",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Sem nenhuma marcada, vale o estado inteiro.",
    )

    class Meta:
        model = Schedule
        fields = ("hour", "covers", "channels", "regions")

    def __init__(self, *args: Any, user: User, **options: Any) -> None:
        super().__init__(*args, **options)
        allowed = Q(is_active=True) if user.is_admin else Q(is_active=True, for_analysts=True)
        mail = [c.pk for c in Channel.objects.filter(allowed) if type(open_service(c.url)) is NotifyEmail]
        kept = [channel.pk for channel in self.initial.get("channels", ())]
        channels, regions = self.fields["channels"], self.fields["regions"]
        assert isinstance(channels, forms.ModelMultipleChoiceField) and isinstance(regions, forms.ChoiceField)
        channels.queryset = Channel.objects.filter(pk__in=mail + kept)
        names = [region.name for region in current().regions().regions]
        # One that was renamed or removed stays in sight until it is unchecked.
        regions.choices = [(name, name) for name in dict.fromkeys([*names, *self.instance.regions])]
        self.has_channels = bool(mail or kept)
        if len(mail) == 1 and not self.instance.pk:
            self.initial["channels"] = mail
