"""A response's text."""

from w3lib.encoding import html_body_declared_encoding, http_content_type_encoding

from ir import decoding


def decode(body: bytes, content_type: str | None = None) -> str:
    return decoding.undo_double_encoding(decoding.decode(body, declared_encoding(body, content_type)))


def declared_encoding(body: bytes, content_type: str | None) -> str | None:
    return http_content_type_encoding(content_type) or html_body_declared_encoding(body)
