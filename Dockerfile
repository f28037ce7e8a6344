# The full image has the compilers that a dependency without a wheel needs. They stay behind in this stage.
FROM python:3.11-bookworm AS build
RUN python -m venv /opt/atalaia
WORKDIR /source
COPY requirements.txt ./
RUN /opt/atalaia/bin/pip install --no-cache-dir --requirement requirements.txt
# 1 adds a browser, for portals that are built by scripts.
ARG RENDER=0
COPY requirements-dev.txt ./
RUN case "$RENDER" in \
        0) ;; \
        1) /opt/atalaia/bin/pip install --no-cache-dir --constraint requirements-dev.txt playwright ;; \
        *) echo "ATALAIA_RENDER must be 0 or 1" >&2; exit 1 ;; \
    esac
COPY . .
RUN /opt/atalaia/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim-bookworm
ARG RENDER=0
# Debian keeps only the latest version of each, so they cannot be pinned.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends acl \
    && if [ "$RENDER" = 1 ]; then apt-get install --yes --no-install-recommends chromium-headless-shell; fi \
    && rm -rf /var/lib/apt/lists/*
# Elastic's images also run as user 1000, so they can read the secrets that we write. A new named volume takes
# the owner of the folder it is first mounted on, so no container has to change it as root.
RUN useradd --uid 1000 --create-home atalaia \
    && install --directory --owner 1000 --group 0 --mode 0770 \
        /data /snapshots /secrets/admin /secrets/atalaia /secrets/kibana
COPY --from=build /opt/atalaia /opt/atalaia
COPY --chmod=0755 docker/healthcheck /usr/local/bin/healthcheck
COPY --chmod=0755 docker/share-config /usr/local/bin/share-config
ENV PATH=/opt/atalaia/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    ATALAIA_CONFIG=/config \
    ATALAIA_DATA=/data
USER 1000
WORKDIR /data
ENTRYPOINT ["atalaia"]
CMD ["--help"]
