# The hosted site: see docs/install.md. Settings come from the shell, or from a .env file beside this one.
services:
  web:
    build: .
    command: ["sictransit", "serve", "--host", "0.0.0.0", "--port", "8000", "--workers", "${SICTRANSIT_WORKERS:-2}"]
    environment:
      DATABASE_URL: postgresql://sictransit@db/sictransit
      # Apart from the URL, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:-sictransit}
      SICTRANSIT_BACKUP_MINUTES: ${SICTRANSIT_BACKUP_MINUTES:-}
      SICTRANSIT_CAMPAIGN_FILE_MB: ${SICTRANSIT_CAMPAIGN_FILE_MB:-}
      SICTRANSIT_FORECAST_RUNS: ${SICTRANSIT_FORECAST_RUNS:-}
      SICTRANSIT_HOSTS: ${SICTRANSIT_HOSTS:-}
      SICTRANSIT_MAIL_FROM: ${SICTRANSIT_MAIL_FROM:-}
      SICTRANSIT_POST_WAIT_SECONDS: ${SICTRANSIT_POST_WAIT_SECONDS:-}
      SICTRANSIT_PROXIES: ${SICTRANSIT_PROXIES:-}
      SICTRANSIT_PUBLIC_URL: ${SICTRANSIT_PUBLIC_URL:-}
      SICTRANSIT_SECRET_KEY: ${SICTRANSIT_SECRET_KEY:-}
      SICTRANSIT_SIGNUP: ${SICTRANSIT_SIGNUP:-0}
      SICTRANSIT_SMTP_URL: ${SICTRANSIT_SMTP_URL:-}
      SICTRANSIT_STORAGE_MB: ${SICTRANSIT_STORAGE_MB:-}
      SICTRANSIT_TLS: ${SICTRANSIT_TLS:-0}
      SICTRANSIT_WEBHOOK_HOSTS: ${SICTRANSIT_WEBHOOK_HOSTS:-}
    ports:
      - "${SICTRANSIT_PUBLISH:-127.0.0.1:8000}:8000"
    volumes:
      - backups:/data
    depends_on:
      db:
        condition: service_healthy
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      timeout: 5s
      start_period: 60s
    init: true
    # Time for the backup at exit.
    stop_grace_period: 10m
    restart: unless-stopped

  db:
    # Another major version cannot read the volume: see docs/backups.md before changing this.
    image: postgres:17
    environment:
      POSTGRES_USER: sictransit
      POSTGRES_DB: sictransit
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-sictransit}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image's first-run server answers on its socket before it is ready.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "sictransit"]
      interval: 5s
      timeout: 5s
      start_period: 30s
    restart: unless-stopped

volumes:
  database:
  backups:
