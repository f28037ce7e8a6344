"""The state's map, for the desk, the briefing and Kibana alike. Nothing here needs Django or a network."""
