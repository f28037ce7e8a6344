"""From a page's bytes to its article. Nothing here fetches, stores or reads the clock.

`page.extract` is the entry point, and `records` holds what it is told and what it answers.
It takes a page through these steps, in order:

1. Parse: `decoding` gives the text, and `parsing` the tree, or refuses the page.
2. Lay out: `outline` cuts the tree into blocks (lines of text), each with the `hints` of its tags and
   classes; `metadata` reads what is stated for machines; `reading` joins both and weighs each block's prose.
3. Headline: `headline` chooses among the visible lines, against the stated `titles`.
4. Body: `body` finds the story's box, with `neighbours` telling other matter from it, `resumption` adding
   the parts beyond an aside, and `live` a live blog's updates; `cleaning` drops what shares that box, by
   its wording and markup (`boilerplate`) or because the portal repeats it (`template`).
5. Date: `surroundings` picks the lines around the story; `date_sources` lists every date stated there and
   elsewhere, `date_text` reads each, `midnights` settles the doubtful ones, and `dating` chooses.
6. If the text is short or the date vague, `embedded` looks for the story in the `script_data`.
7. Authors: `authors` finds the byline, and `names` splits it into people, helped by `given_names`.
8. Verdict: `verdict` weighs what the page says it is (`page_kinds`) and the signs of `listings`.
9. The rest: `details` adds description, image and language, and `links` the addresses.

A portal's `selectors` override steps 3 to 9. Afterwards, the caller may give a likely article that has no
body to `fallback`.

Every step compares text through `wording`. A module's weights and thresholds stand at its top, and those
that several share in `measures`. Its word lists and long patterns are in `data/`, read by `tables`.
"""
