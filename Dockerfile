# The full image has the compilers that a dependency without a wheel needs. They stay behind in this stage.
FROM python:3.11-bookworm AS build
RUN python -m venv /opt/atalaia
WORKDIR /source
COPY requirements.txt ./
RUN /opt/atalaia/bin/pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN /opt/atalaia/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim-bookworm
# Elastic's images also run as user 1000, so they can read the secrets that we write. A new named volume takes
# the owner of the folder it is first mounted on, so no container has to start as root to change it.
RUN useradd --uid 1000 --create-home atalaia \
    && install --directory --owner 1000 --group 0 --mode 0770 \
        /data /snapshots /secrets/admin /secrets/atalaia /secrets/kibana
COPY --from=build /opt/atalaia /opt/atalaia
COPY --chmod=0755 docker/healthcheck /usr/local/bin/healthcheck
ENV PATH=/opt/atalaia/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    ATALAIA_CONFIG=/config \
    ATALAIA_DATA=/data
USER 1000
WORKDIR /data
ENTRYPOINT ["atalaia"]
CMD ["--help"]
