# docker compose up -d                    one server on port 8080, with Redis
# docker compose --profile nodes up -d    also three more behind a proxy on port 8000
#
# Settings come from the environment or from a .env file: see docs/self-hosting.md.
name: chessroom

x-settings: &settings
  CHESSROOM_REDIS_URL: redis://redis:6379
  # Without a value, a setting is passed on only if the host has set it.
  CHESSROOM_PUBLIC_URL:
  CHESSROOM_BASE_PATH:
  CHESSROOM_TRUSTED_PROXIES:
  CHESSROOM_ACCESS_CODE:
  CHESSROOM_CHAT:
  CHESSROOM_GRACE:
  CHESSROOM_RATE_LIMIT:
  CHESSROOM_KEEP_GAMES:
  CHESSROOM_LOG_FORMAT:
  CHESSROOM_LOG_LEVEL:

x-server: &server
  build: .
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536 # one for each socket
  healthcheck:
    test: [CMD, chessroom, healthcheck]
    interval: 10s
    timeout: 5s
    start_period: 10s
  depends_on:
    redis:
      condition: service_healthy

services:
  chessroom:
    <<: *server
    environment: *settings
    ports: ["${PORT:-8080}:8080"]

  redis:
    image: redis:7-alpine
    # Every write is on disk before it is acknowledged, and no key is ever evicted.
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    restart: unless-stopped
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 2s
      timeout: 5s
      start_period: 60s # it answers LOADING while it reads its log

  node:
    <<: *server
    profiles: [nodes]
    deploy:
      replicas: ${NODES:-3}
    environment:
      <<: *settings
      # The nodes publish no port, so only the proxy reaches them, from Docker's address pools.
      CHESSROOM_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16

  proxy:
    image: nginx:stable-alpine
    profiles: [nodes]
    restart: unless-stopped
    ports: ["${PROXY_PORT:-8000}:8000"]
    configs:
      - source: proxy
        target: /etc/nginx/nginx.conf
    ulimits:
      nofile: 65536
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8000${CHESSROOM_BASE_PATH:-}/healthz"]
      interval: 10s
      timeout: 5s
    depends_on:
      node:
        condition: service_healthy

configs:
  proxy:
    content: |
      worker_processes auto;
      events { worker_connections 32768; }
      http {
        access_log off;
        map $$http_upgrade $$connection_upgrade { default upgrade; "" close; }
        # A name in a variable is looked up again, so nodes may come and go.
        resolver 127.0.0.11 valid=5s;
        server {
          listen 8000;
          client_max_body_size 0; # the nodes have their own limits
          location / {
            set $$nodes node:8080;
            proxy_pass http://$$nodes;
            proxy_http_version 1.1;
            proxy_connect_timeout 2s;
            proxy_buffering off;
            proxy_request_buffering off;
            proxy_set_header Host $$http_host;
            proxy_set_header Upgrade $$http_upgrade;
            proxy_set_header Connection $$connection_upgrade;
            proxy_set_header X-Forwarded-For $$remote_addr;
            proxy_set_header X-Forwarded-Host $$http_host;
            proxy_set_header X-Forwarded-Proto $$scheme;
          }
        }
      }

volumes:
  redis:
