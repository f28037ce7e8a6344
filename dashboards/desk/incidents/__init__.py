"""Incidents as the team reviews them: the list, the totals and a page for each case."""
