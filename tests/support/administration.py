"""An admin at the desk's administration pages, through Django's test client."""

import io
from urllib.parse import urljoin

import lxml.html
import openpyxl
from django.core.files.uploadedfile import SimpleUploadedFile

PORTALS = """\
# Os portais
portals:
  # Norte
  - name: Gazeta   # a mais lida
    url: https://gazeta.example/
    city: Londrina

  # Oeste
  - folha.example  # sem nome
"""


class Admin:
    def __init__(self, desk, user=None):
        self.client = desk.client(user or desk.admin)
        self.folder = desk.runtime.data_dir.parent / "config"

    def open(self, path):
        return self._shown(self.client.get(f"/administracao/{path}"))

    def send(self, page, button=None, **typed):
        """Presses the button of that text or label, as a browser would."""
        root = lxml.html.fromstring(page.text)
        (pressed, *_) = root.xpath("//main//button[@aria-label=$b or normalize-space()=$b]", b=button)
        (form,) = pressed.iterancestors("form")
        fields = dict(form.form_values())
        for box in form.xpath(".//textarea"):
            fields[box.name] = box.value.removeprefix("\n").replace("\n", "\r\n")
        fields |= {pressed.get("name"): pressed.get("value")} if pressed.get("name") else {}
        target = urljoin(page.address, pressed.get("formaction") or form.get("action") or "").partition("#")[
            0
        ]
        sent = {name: value for name, value in (fields | typed).items() if value is not None}
        return self._shown(self.client.post(target, sent, follow=True))

    def upload(self, section, data, name="lista.csv"):
        file = SimpleUploadedFile(name, data if isinstance(data, bytes) else data.encode())
        return self.send(self.open(f"{section}/planilha/"), "Ver a prévia", file=file)

    def read(self, name="portals.yaml"):
        return (self.folder / name).read_text(encoding="utf-8")

    def write(self, text, name="portals.yaml"):
        self.folder.mkdir(exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def _shown(self, page):
        page.address = page.wsgi_request.get_full_path()
        page.words = " ".join(lxml.html.fromstring(page.text).text_content().split())
        return page


def workbook(*sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()
