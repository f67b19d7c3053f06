FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 SICTRANSIT_HOME=/data
WORKDIR /app
RUN useradd --system --create-home --uid 1000 sictransit && install -d -o sictransit -m 700 /data

COPY requirements/base.txt requirements/
RUN pip install --no-cache-dir --require-hashes -r requirements/base.txt
COPY . .
RUN pip install --no-cache-dir --no-deps .

USER sictransit
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["sictransit", "serve", "--host", "0.0.0.0", "--port", "8000", "--workers", "2"]
