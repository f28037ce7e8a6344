# The stack on invented portals, which the crawler serves to itself. No real portal is visited.
#   docker compose -f docker-compose.yml -f docker/compose.demo.yml up --detach
# Its own project name gives it its own volumes, and it takes no database or channel from .env.
name: atalaia-demo

services:
  crawler:
    command: [up, --demo, --only, crawler]
    env_file: !reset []
    environment: {ATALAIA_INDEX_PREFIX: atalaia}
  desk:
    command: [up, --demo, --only, desk]
    # Both write the demo's config into the volume they share, so they take turns.
    depends_on:
      crawler: {condition: service_healthy}
    env_file: !reset []
    environment: {ATALAIA_INDEX_PREFIX: atalaia}
  # --demo adds "-demo" to the prefix; the roles and the dashboards must name the result.
  setup:
    environment: {ATALAIA_INDEX_PREFIX: atalaia-demo}
  dashboards:
    environment: {ATALAIA_INDEX_PREFIX: atalaia-demo}
  doctor:
    env_file: !reset []
    environment: {ATALAIA_INDEX_PREFIX: atalaia-demo, ATALAIA_CONFIG: /data/demo/config, ATALAIA_DATA: /data/demo}
