"""Charts as plain SVG links, which need no script and work by keyboard, on a phone and on paper."""
