from tests.support.crawling import crawler, names, portal, serve

__all__ = ["crawler", "names", "portal", "serve"]
