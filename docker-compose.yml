# docker compose up -d    one server on port 8080, with Redis
#                         and, with COMPOSE_PROFILES=nodes in .env, three more behind a proxy on port 8000
#
# Settings come from the environment or from a .env file: see docs/self-hosting.md.
name: chessroom

x-settings: &settings
  CHESSROOM_REDIS_URL: redis://redis:6379
  CHESSROOM_PUBLISHED: ${PORT:-8080}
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
  tmpfs: ["/tmp:mode=1777"] # It would be root's alone otherwise.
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
    volumes: ["backups:/backups"]

  redis:
    image: redis:7-alpine
    # Every write is on disk before it is acknowledged, and no key is ever evicted. The log is
    # all that a restart needs, so there are no snapshots to wear the disk.
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --save, "", --maxmemory-policy, noeviction]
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
      CHESSROOM_TRUSTED_PROXIES: ${NODES_SUBNET:-10.213.47.0/24},${CHESSROOM_TRUSTED_PROXIES:-}
    networks:
      default:
      proxied:
        aliases: [proxied-node]

  proxy:
    image: nginx:stable-alpine
    profiles: [nodes]
    restart: unless-stopped
    ports: ["${PROXY_PORT:-8000}:8000"]
    networks: [default, proxied]
    configs:
      - source: proxy
        target: /etc/nginx/nginx.conf
    ulimits:
      nofile: 65536
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8000/.proxy-health"]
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
        # What an outer proxy says is passed on. A visitor who makes these two up misleads only themselves.
        map $$http_x_forwarded_host $$outer_host { default $$http_x_forwarded_host; "" $$http_host; }
        map $$http_x_forwarded_proto $$outer_proto { default $$http_x_forwarded_proto; "" $$scheme; }
        # A name in a variable is looked up again, so nodes may come and go.
        resolver 127.0.0.11 valid=5s;
        server {
          listen 8000;
          client_max_body_size 0; # the nodes have their own limits
          location = /.proxy-health { return 204; }
          # The base path may be written with or without its slashes.
          location ~ ^/*${CHESSROOM_BASE_PATH:-}/*metrics$$ { return 404; }
          location / {
            set $$nodes proxied-node:8080;
            proxy_pass http://$$nodes;
            proxy_http_version 1.1;
            proxy_connect_timeout 2s;
            proxy_buffering off;
            proxy_request_buffering off;
            proxy_set_header Host $$http_host;
            proxy_set_header Upgrade $$http_upgrade;
            proxy_set_header Connection $$connection_upgrade;
            proxy_set_header X-Forwarded-For $$proxy_add_x_forwarded_for;
            proxy_set_header X-Forwarded-Host $$outer_host;
            proxy_set_header X-Forwarded-Proto $$outer_proto;
          }
        }
      }

networks:
  # Its range is fixed so that the nodes can trust the proxy, and nobody else on a private network.
  proxied:
    internal: true
    ipam:
      config:
        - subnet: ${NODES_SUBNET:-10.213.47.0/24}

volumes:
  redis:
  backups:
