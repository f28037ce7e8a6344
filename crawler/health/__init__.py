"""How each portal is doing, and why."""
