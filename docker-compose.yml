# Neo4j for kb, on loopback only. See docs/neo4j.md.
#
#   export NEO4J_PASSWORD=...   # 8 characters or more, and no slash
#   docker compose up --wait
#   export NEO4J_URI=bolt://127.0.0.1:7687

services:
  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    ports:
      - 127.0.0.1:${KB_BOLT_PORT:-7687}:7687
      - 127.0.0.1:${KB_HTTP_PORT:-7474}:7474
    volumes:
      - data:/data
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to a password of 8 characters or more}
      # The image reads a setting's "." as "_", and its "_" as "__".
      NEO4J_server_bolt_advertised__address: 127.0.0.1:${KB_BOLT_PORT:-7687}
      NEO4J_server_http_advertised__address: 127.0.0.1:${KB_HTTP_PORT:-7474}
      NEO4J_server_memory_heap_max__size: ${KB_HEAP:-2g}
      NEO4J_server_memory_pagecache_size: ${KB_PAGE_CACHE:-512m}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws://127.0.0.1:${KB_BOLT_PORT:-7687}
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_db_tx__log_preallocate: "false"
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_db_tx__log_rotation_size: 16m
      NEO4J_db_transaction_monitor_check_interval: 200ms
      NEO4J_internal_dbms_bolt_netty__server__shutdown__quiet__period: "0"
    healthcheck:
      # HTTP opens last, after the database and Bolt.
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://127.0.0.1:7474"]
      interval: 5s
      timeout: 5s
      retries: 5
      start_period: 2m

volumes:
  data:
