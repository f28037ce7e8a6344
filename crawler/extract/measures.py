"""The scales that several steps share. Like every weight here, they were set by trial on saved pages."""


class Prose:
    """Steps of `Reading.prose`, which is about a character for each one that reads like a story."""

    SCRAP = 20  # less is a label or a button
    CLAUSE = 40  # more than a line of details reaches, as it ends in no full stop
    SENTENCE = 50  # the shortest that can open or close a story
    FULL_SENTENCE = 60  # enough to bear out a headline that has no markup
    PARAGRAPH = 80  # safe to count as the story's, with no other sign
    OPENING = 100  # once this much has been seen, the story has begun


class Linked:
    """Shares of a text that lie in links."""

    HALF = 0.5  # no paragraph links this much, on average
    MUCH = 0.6  # a link with a label, such as "Veja: …"
    MOST = 0.7  # a link with a date or a section beside it
    NEARLY_ALL = 0.8  # a link with a bullet or an arrow
    ALL = 0.9


# News has a sentence for a headline; sections, kickers, labels and people have a shorter name.
HEADLINE_WORDS = 4
SURE_HEADLINE_WORDS = 5  # where no markup says that the line is one
TEASER_CHARS = 25  # a link this long is another story's headline, not a menu's item
LABEL_CHARS = 40  # "Continua depois da publicidade" fits
NOTICE_CHARS = 400  # of an error page's text, or a paywall's line
MAX_WRAPPERS = 17  # the boxes that page builders nest around one line
