name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    name: Tests on ${{ matrix.engine }}
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          # With no image there is no service, and the tests start their own node.
          - {engine: OpenSearch, image: "", url: ""}
          - engine: Elasticsearch
            image: docker.elastic.co/elasticsearch/elasticsearch:9.5.7
            url: http://elasticsearch:9200
    # The tests use Debian's Chromium, WordPress and cron. Cron gets a spool of its own, which takes mounts.
    container:
      image: python:3.11-bookworm
      options: --init --shm-size 1g --cap-add SYS_ADMIN --security-opt apparmor=unconfined
    services:
      elasticsearch:
        image: ${{ matrix.image }}
        # Without security, which the tests' proxies do not sign in to. The other job has it on.
        env:
          discovery.type: single-node
          cluster.routing.allocation.disk.threshold_enabled: "false"
          xpack.ml.enabled: "false"
          xpack.security.enabled: "false"
          ES_JAVA_OPTS: -Xms2g -Xmx2g
        options: >-
          --health-cmd "curl --silent --fail http://127.0.0.1:9200/_cluster/health?wait_for_status=yellow"
          --health-interval 5s --health-timeout 35s --health-retries 60
    env:
      ATALAIA_TEST_ENGINE_URL: ${{ matrix.url }}
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: git config --system --add safe.directory "$PWD"
      - run: scripts/test

  stack:
    name: The Compose stack
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Make room, as Elasticsearch places no index on a disk that is 90% full
        run: sudo rm -rf /usr/local/lib/android /usr/share/dotnet
      - run: scripts/smoke-compose
      - name: Keep the screenshots and logs
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: smoke
          path: smoke-results/
