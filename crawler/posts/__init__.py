"""Sources that are not portals: one module for each kind, over the loop in `account`."""
