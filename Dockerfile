FROM python:3.11-slim-bookworm

RUN useradd --create-home --uid 10001 bulgu && mkdir /data && chown bulgu /data

WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY app app
COPY crawler crawler
COPY migrations migrations
COPY static static
COPY templates templates
RUN python -m venv /opt/bulgu && /opt/bulgu/bin/pip install --no-cache-dir --constraint constraints.txt .

USER bulgu
WORKDIR /data
ENV PATH=/opt/bulgu/bin:$PATH BULGU_DATABASE_URL=sqlite:////data/bulgu.db
# Compiles the kernels, so that a new container starts in seconds.
RUN python -m app.search.warming

EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=120s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/health'); exit(c.getresponse().status != 200)"]
# Opening the database migrates it.
CMD ["bulgu", "serve", "--host", "0.0.0.0", "--log-requests"]
