"""Kibana's dashboards: their definitions, the files generated from them, and the importer."""
