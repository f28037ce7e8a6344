"""A form's fields are the values of an entry. What they may hold is judged by the files' own readers."""

from __future__ import annotations

import re
from typing import Any

from django import forms

from dashboards.desk.administration.contract import Entry, Values

_MAX_CHARS = 2000
_MAX_LIST_CHARS = 50_000
SELECTOR_LABELS = {
    "title": "Título",
    "maintext": "Texto",
    "date_publish": "Data",
    "authors": "Autores",
    "description": "Resumo",
    "image_url": "Imagem",
}


class ListField(forms.CharField):
    """One item a line; with `commas`, also between those, on one line."""

    def __init__(self, label: str, help_text: str = "", rows: int = 2, commas: bool = False) -> None:
        widget = forms.Textarea({"rows": rows, "spellcheck": "false"}) if rows > 1 else None
        super().__init__(label=label, help_text=help_text, required=False, widget=widget)
        self._commas = commas

    def prepare_value(self, value: Any) -> Any:
        return (", " if self._commas else "\n").join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        text = super().clean(self.prepare_value(value))
        if len(text) > _MAX_LIST_CHARS:
            raise forms.ValidationError("Esta lista é longa demais.")
        return [item.strip() for item in re.split("[,;\n]" if self._commas else "\n", text) if item.strip()]


def _text(label: str, help_text: str = "", required: bool = False, **attributes: str) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "off", **attributes})
    return forms.CharField(
        label=label, help_text=help_text, required=required, max_length=_MAX_CHARS, widget=widget
    )


def _flag(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False, initial=True)


class EntryForm(forms.Form):
    def __init__(self, data: Any, entry: Entry | None) -> None:
        super().__init__(data, initial=dict(entry.values) if entry else None, label_suffix="")
        for name in entry.fixed if entry else ():
            self.fields[name].disabled = True

    @property
    def values(self) -> Values:
        return self.cleaned_data


class PortalForm(EntryForm):
    url = _text(
        "Endereço",
        "A página inicial do portal, uma conta do Bluesky ou do Mastodon, ou um canal do Telegram.",
        required=True,
        placeholder="https://portal.example/",
        inputmode="url",
    )
    kind = forms.ChoiceField(
        label="Tipo",
        required=False,
        choices=[
            ("", "Conforme o endereço"),
            ("mastodon", "Conta do Mastodon"),
            ("feed", "Feed com o texto completo"),
            ("bluesky", "Conta do Bluesky em servidor próprio"),
        ],
    )
    name = _text("Nome", "Como os analistas o veem. Em branco, vale o endereço.")
    city = _text("Cidade", "A sede do portal.", list="municipios")
    tags = ListField("Etiquetas", "Separadas por vírgula.", rows=1, commas=True)
    enabled = _flag("Coletar", "Desmarque para pausar.")
    feeds = ListField("Feeds e sitemaps", "Um por linha, só os que o exame não acha sozinho.")
    include = ListField("Coletar só endereços com", "Uma expressão regular por linha, como /policia/.")
    exclude = ListField("Nunca abrir endereços com", "Uma expressão regular por linha, como /esporte/.")
    timezone = _text("Fuso horário", "Para datas que não o informam.", placeholder="America/Sao_Paulo")
    delay = _text("Pausa entre acessos", "Como 3s. Em branco, vale a geral.")
    render = forms.ChoiceField(  # type: ignore[assignment]  # a field hides no method of its form
        label="Executar os scripts das páginas",
        required=False,
        choices=[("", "Quando for preciso"), ("yes", "Sempre"), ("no", "Nunca")],
    )
    verify_tls = _flag("Exigir certificado válido", "Sem isso, qualquer um pode se passar pelo portal.")

    def __init__(self, data: Any, entry: Entry | None) -> None:
        selectors = {name: _text(label) for name, label in SELECTOR_LABELS.items()}
        self.base_fields = self.base_fields | selectors  # type: ignore[misc]
        super().__init__(data, entry)

    def clean_timezone(self) -> str:
        return str(self.cleaned_data["timezone"] or "America/Sao_Paulo")

    def advanced(self) -> list[forms.BoundField]:
        return [
            self[name]
            for name in ("feeds", "include", "exclude", "timezone", "delay", "render", "verify_tls")
        ]

    def selectors(self) -> list[forms.BoundField]:
        return [self[name] for name in SELECTOR_LABELS]

    def has_advanced_errors(self) -> bool:
        return any(field.errors for field in self.advanced())

    def has_selectors(self) -> bool:
        return any(field.value() for field in self.selectors())


class RegionForm(EntryForm):
    name = _text("Nome", required=True)
    group = _text("Grupo", "As regiões de um grupo, como Batalhões, aparecem lado a lado.", list="grupos")
    aliases = ListField("Outros nomes", "Como mais a busca pode chamá-la, separados por vírgula.", 1, True)
    towns = ListField(
        "Municípios", "Nomes ou códigos do IBGE, separados por vírgula ou um por linha.", 8, True
    )


class TopicForm(EntryForm):
    label = _text("Nome", required=True)
    security = _flag(
        "É de segurança pública", "Desmarcado, o tema marca qualquer notícia, sem torná-la policial."
    )
    strong = ListField("Termos fortes", "Um por linha. Sozinho no título, já decide.", 8)
    medium = ListField("Termos médios", "Precisam de companhia.", 5)
    weak = ListField("Termos fracos", "Só desempatam.", 3)
    ignore = ListField("Ignorar", "Expressões cujas palavras não contam para este tema.", 3)


FORMS: dict[str, type[EntryForm]] = {"portals": PortalForm, "regions": RegionForm, "topics": TopicForm}
