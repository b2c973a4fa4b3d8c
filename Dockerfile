FROM python:3.15-slim-bookworm AS build
WORKDIR /src
ENV PATH=/opt/brushprint/bin:$PATH \
    BRUSHPRINT_CACHE=/opt/brushprint/cache \
    NUMBA_CACHE_DIR=/opt/brushprint/kernels
COPY requirements.lock ./
RUN python3 -m venv /opt/brushprint \
    && pip install --no-cache-dir --require-hashes --requirement requirements.lock
COPY pyproject.toml README.md LICENSE ./
COPY brushprint brushprint
COPY model_training model_training
COPY service service
COPY scripts/entrypoint.sh /opt/brushprint/bin/entrypoint
COPY scripts/prepare_image.py ./
RUN pip install --no-cache-dir --no-deps . \
    && python -P prepare_image.py \
    && mkdir -p /opt/brushprint/cache/features \
    && chmod -R a+rX /opt/brushprint

FROM python:3.15-slim-bookworm
COPY --from=build /opt/brushprint /opt/brushprint
# /tmp is the only place written to, so the root file system can be read-only.
ENV PATH=/opt/brushprint/bin:$PATH \
    BRUSHPRINT_CACHE=/opt/brushprint/cache \
    NUMBA_CACHE_DIR=/tmp/kernels \
    HOME=/tmp \
    HF_HUB_OFFLINE=1 \
    PYTHONUNBUFFERED=1
USER 10001:10001
VOLUME /tmp
EXPOSE 8000
HEALTHCHECK --start-period=2m CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz', timeout=5)"]
ENTRYPOINT ["entrypoint"]
CMD ["serve", "--host", "0.0.0.0"]
