"""One address for each of the desk's routes."""

from django.urls import URLResolver, get_resolver

_SAMPLES = {"int": "1", "slug": "a", "str": "a", "path": "a", "uuid": "00000000-0000-0000-0000-000000000000"}


def every_path(resolver=None, prefix="/"):
    for entry in (resolver or get_resolver()).url_patterns:
        path = prefix + str(entry.pattern)
        for name in entry.pattern.converters:
            path = path.replace(f"<{name}>", "1")
            for kind, sample in _SAMPLES.items():
                path = path.replace(f"<{kind}:{name}>", sample)
        yield from every_path(entry, path) if isinstance(entry, URLResolver) else [path]
