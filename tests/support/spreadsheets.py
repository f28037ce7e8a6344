"""Files as LibreOffice Calc reads them on a computer set to Brazilian Portuguese."""

import subprocess
from typing import NamedTuple

from lxml import etree

from tests.support.system import require

_LOCALE = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale"><value>pt-BR</value></prop></item></oor:items>"""
# Calc's import dialog as it first opens: it splits at commas, semicolons and tabs alike. 1046 is pt-BR.
_CSV_DIALOG = "--infilter=Text - txt - csv (StarCalc):44/59/9,34,76,1,,1046,false,false"


class Cell(NamedTuple):
    kind: str | None  # string, float, date, boolean or formula
    value: str | None  # as stored, for what is not text
    shown: str


def opened(paths, folder):
    """The rows of each file's first sheet, by heading. The files have one format, and different names."""
    (folder / "profile/user").mkdir(parents=True, exist_ok=True)
    (folder / "profile/user/registrymodifications.xcu").write_text(_LOCALE)
    command = [
        require("soffice", "libreoffice-calc"),
        f"-env:UserInstallation={(folder / 'profile').as_uri()}",
    ]
    command += ["--headless", *([_CSV_DIALOG] if paths[0].suffix == ".csv" else [])]
    command += ["--convert-to", "fods", "--outdir", folder, *paths]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    return [_rows(folder / f"{path.stem}.fods") for path in paths]


def _rows(path):
    sheet = etree.parse(path).find(".//{*}table")
    lines = [[cell for each in row for cell in _cells(each)] for row in sheet.iter("{*}table-row")]
    header, *rows = [line for line in lines if any(cell.kind for cell in line)]
    names = [cell.shown for cell in header if cell.kind]
    assert not any(cell.kind for row in rows for cell in row[len(names) :]), "a row spills past the headings"
    return [dict(zip(names, row, strict=False)) for row in rows]


def _cells(element):
    told = {etree.QName(name).localname: value for name, value in reversed(element.items())}
    for space in element.iter("{*}s"):
        space.text = " " * int(next(iter(space.values()), 1))
    for tab in element.iter("{*}tab"):
        tab.text = "\t"
    shown = "\n".join("".join(line.itertext()) for line in element.iter("{*}p"))
    value = told.get("value") or told.get("date-value") or told.get("boolean-value")
    is_formula = told.get("formula") not in (None, "of:=TRUE()", "of:=FALSE()")  # a workbook's booleans
    kind = "formula" if is_formula else told.get("value-type")
    return [Cell(kind, value, shown)] * min(100, int(told.get("number-columns-repeated", 1)))
