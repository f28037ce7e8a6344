"""A DOCX read back."""

from io import BytesIO

import docx


class Word:
    def __init__(self, content):
        self.document = docx.Document(BytesIO(content))
        self.text = "\n".join(paragraph.text for paragraph in self.document.paragraphs)
        self.links = [link.address for paragraph in self.document.paragraphs for link in paragraph.hyperlinks]
        self.tables = [[[cell.text for cell in row.cells] for row in t.rows] for t in self.document.tables]

    def styled(self, name):
        return [paragraph.text for paragraph in self.document.paragraphs if paragraph.style.name == name]

    @property
    def figures(self):
        """By label, the value and what is said under it."""
        return {label: rest for label, *rest in map(str.splitlines, self.tables[0][0])}
