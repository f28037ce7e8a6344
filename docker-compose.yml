# Start:       docker compose up --detach
# The logins:  docker compose run --rm secrets setup logins
# Every variable has a default, so .env is optional. See docs/compose.md.
name: atalaia

x-limits: &limits
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "3"}
  security_opt: ["no-new-privileges:true"]

x-ours: &ours
  <<: *limits
  build:
    context: .
    args: {RENDER: "${ATALAIA_RENDER:-0}"}
  init: true
  cap_drop: [ALL]
  env_file: [{path: .env, required: false}]

x-job: &job
  <<: *ours
  restart: "no"
  mem_limit: 384m

x-service: &service
  <<: *ours
  restart: unless-stopped
  stop_grace_period: 1m
  volumes:
    # The folder and not its files: an editor saves by replacing the file, which a file mount would not follow.
    - ./config:/config:ro,z
    - data:/data
    - secrets-atalaia:/secrets/atalaia:ro
  depends_on:
    setup: {condition: service_completed_successfully}

# What a line in .env must not move.
x-fixed: &fixed
  ATALAIA_CONFIG: /config
  ATALAIA_DATA: /data
  ATALAIA_ENGINE_URL: http://elasticsearch:9200
  ATALAIA_INDEX_PREFIX: ${ATALAIA_INDEX_PREFIX:-}
  ATALAIA_DESK_PORT: ${ATALAIA_DESK_PORT:-8000}

x-as-admin: &as-admin
  <<: *fixed
  ATALAIA_ENGINE_USERNAME: elastic
  ATALAIA_ENGINE_PASSWORD_FILE: /secrets/admin/elastic

x-as-service: &as-service
  <<: *fixed
  ATALAIA_ENGINE_USERNAME: atalaia
  ATALAIA_ENGINE_PASSWORD_FILE: /secrets/atalaia/engine
  # Nobody is there when Docker restarts it, so a bad edit in config/ gives way to the last good file.
  ATALAIA_UNATTENDED: "1"
  ATALAIA_MONITOR_PORT: "9464"
  # Chromium's own sandbox cannot start without capabilities. The container confines it.
  ATALAIA_CRAWL_RENDER_SANDBOX: "false"
  TZ: America/Sao_Paulo

x-to-kibana: &to-kibana
  ATALAIA_KIBANA_URL: http://kibana:5601
  ATALAIA_KIBANA_USERNAME: elastic
  ATALAIA_KIBANA_PASSWORD_FILE: /secrets/admin/elastic

x-patience: &patience
  interval: 15s
  timeout: 15s
  retries: 8
  start_period: 5m

services:
  secrets:
    <<: *job
    command: [setup, secrets]
    network_mode: none
    volumes:
      - secrets-admin:/secrets/admin
      - secrets-atalaia:/secrets/atalaia
      - secrets-kibana:/secrets/kibana
      # Mounted here first so that it belongs to user 1000; Elasticsearch's image has no such folder.
      - snapshots:/snapshots

  config:
    <<: *job
    entrypoint: [share-config, /config]
    network_mode: none
    user: "0"
    cap_add: [FOWNER, DAC_OVERRIDE]
    volumes:
      - ./config:/config:${CONFIG_ACCESS:-rw},z

  elasticsearch:
    <<: *limits
    image: docker.elastic.co/elasticsearch/elasticsearch:${STACK_VERSION:-9.5.7}
    restart: unless-stopped
    stop_grace_period: 2m
    mem_limit: ${ELASTICSEARCH_MEMORY:-2g}
    environment:
      discovery.type: single-node
      cluster.name: atalaia
      node.name: atalaia
      path.repo: /snapshots
      xpack.license.self_generated.type: basic
      xpack.ml.enabled: "false"
      xpack.security.enabled: "true"
      # It has no published port, so its traffic never leaves this host's Compose network.
      xpack.security.http.ssl.enabled: "false"
      ELASTIC_PASSWORD_FILE: /secrets/admin/elastic
      ES_JAVA_OPTS: -Xms${ELASTICSEARCH_HEAP:-1g} -Xmx${ELASTICSEARCH_HEAP:-1g}
    ulimits:
      nofile: 65535
    volumes:
      - elasticsearch:/usr/share/elasticsearch/data
      - snapshots:/snapshots
      - secrets-admin:/secrets/admin:ro
    depends_on:
      secrets: {condition: service_completed_successfully}
    healthcheck:
      <<: *patience
      # Being asked for a login shows that it is up and that security is on, and takes no password.
      test:
        - CMD-SHELL
        - curl --silent --noproxy '*' http://127.0.0.1:9200 | grep --quiet 'missing authentication credentials'

  setup:
    <<: *job
    command: [setup, engine]
    environment: *as-admin
    volumes:
      - ./config:/config:ro,z
      - secrets-admin:/secrets/admin:ro
      - secrets-atalaia:/secrets/atalaia:ro
      - secrets-kibana:/secrets/kibana:ro
    depends_on:
      config: {condition: service_completed_successfully}
      elasticsearch: {condition: service_healthy}

  kibana:
    <<: *limits
    image: docker.elastic.co/kibana/kibana:${STACK_VERSION:-9.5.7}
    command:
      - /usr/local/bin/kibana-docker
      - --config
      - /usr/share/kibana/config/kibana.yml
      - --config
      - /secrets/kibana/secrets.yml
    restart: unless-stopped
    # Kibana takes three quarters of this as its heap, and needs 600 MB of heap just to start.
    mem_limit: ${KIBANA_MEMORY:-2g}
    environment:
      SERVER_PUBLICBASEURL: ${KIBANA_PUBLIC_URL:-}
      XPACK_SECURITY_SECURECOOKIES: ${KIBANA_SECURE_COOKIES:-false}
    ports:
      - ${BIND_ADDRESS:-127.0.0.1}:${KIBANA_PORT:-5601}:5601
    volumes:
      - ./docker/kibana.yml:/usr/share/kibana/config/kibana.yml:ro,z
      - kibana:/usr/share/kibana/data
      - secrets-kibana:/secrets/kibana:ro
    depends_on:
      setup: {condition: service_completed_successfully}
    healthcheck:
      <<: *patience
      start_period: 10m
      test: [CMD, curl, --silent, --fail, --noproxy, "*", --output, /dev/null, "http://127.0.0.1:5601/api/status"]

  dashboards:
    <<: *job
    command: [kibana, import]
    restart: on-failure:3
    environment:
      <<: [*as-admin, *to-kibana]
    volumes:
      - ./config:/config:ro,z
      - secrets-admin:/secrets/admin:ro
    depends_on:
      kibana: {condition: service_healthy}

  crawler:
    <<: *service
    command: [up, --only, crawler]
    mem_limit: ${CRAWLER_MEMORY:-1280m}
    environment: *as-service
    healthcheck:
      <<: *patience
      test: [CMD, healthcheck, "http://127.0.0.1:9464/health"]

  desk:
    <<: *service
    command: [up, --only, desk]
    mem_limit: ${DESK_MEMORY:-1g}
    volumes:
      - ./config:/config:${CONFIG_ACCESS:-rw},z
      - data:/data
      - secrets-atalaia:/secrets/atalaia:ro
    environment:
      <<: *as-service
      ATALAIA_DESK_HOST: 0.0.0.0
      ATALAIA_DESK_KIBANA_URL: ${KIBANA_PUBLIC_URL:-http://127.0.0.1:${KIBANA_PORT:-5601}}
    ports:
      - ${BIND_ADDRESS:-127.0.0.1}:${ATALAIA_DESK_PORT:-8000}:${ATALAIA_DESK_PORT:-8000}
    healthcheck:
      <<: *patience
      test: [CMD, healthcheck, "http://127.0.0.1:${ATALAIA_DESK_PORT:-8000}/healthz"]

  # Started only by: docker compose run --rm doctor
  doctor:
    <<: *job
    profiles: [tools]
    pull_policy: build  # `up --build` passes it over, and would leave it at an earlier release
    entrypoint: [atalaia, doctor]
    mem_limit: 1g
    environment:
      <<: [*as-service, *to-kibana]
    volumes:
      - ./config:/config:ro,z
      - data:/data
      - secrets-admin:/secrets/admin:ro
      - secrets-atalaia:/secrets/atalaia:ro

volumes:
  data:
  elasticsearch:
  kibana:
  snapshots:
  secrets-admin:
  secrets-atalaia:
  secrets-kibana:
