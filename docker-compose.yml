# Neo4j and the dashboard, reachable from this machine only:
#
#   NEO4J_PASSWORD=... LETTERBOOK_PASSWORD=... MAIL_DIR=/path/to/mail docker compose up
#
# The variables may also be put in a file named .env. Without MAIL_DIR, the bundled sample is loaded.
# The dashboard is at http://127.0.0.1:8501 and Neo4j Browser at http://127.0.0.1:7474.
name: letterbook

services:
  neo4j:
    image: neo4j:2026.08.1-community
    environment:
      # Applied on the first start only: after that, the neo4j-data volume holds the password.
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?choose a password for Neo4j (8 or more characters, no slash) and set it in the environment or in .env}
      NEO4J_server_memory_heap_max__size: ${NEO4J_HEAP:-2g}
      # The image's default is 512M, whatever the machine has.
      NEO4J_server_memory_pagecache_size: ${NEO4J_PAGE_CACHE:-1g}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j-data:/data
      - neo4j-logs:/logs
    # Docker would kill it after 10 s, perhaps while it is still saving its pages.
    stop_grace_period: 2m
    healthcheck:
      # The image reads other NEO4J_* variables as settings, so the password is cut from NEO4J_AUTH.
      test:
        - CMD-SHELL
        - NEO4J_PASSWORD="$${NEO4J_AUTH#*/}" cypher-shell -u neo4j "RETURN 1"
      interval: 15s
      timeout: 15s
      retries: 5
      start_period: 2m

  dashboard:
    build: .
    command: open /mail --neo4j bolt://neo4j:7687 --host 0.0.0.0 --port 8501
    environment:
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?choose a password for Neo4j (8 or more characters, no slash) and set it in the environment or in .env}
      LETTERBOOK_PASSWORD: ${LETTERBOOK_PASSWORD:?choose a password for signing in to the dashboard and set it in the environment or in .env}
      LETTERBOOK_ARCHIVE: /archive
    ports:
      - 127.0.0.1:8501:8501
    volumes:
      - archive:/archive
      # The container's user (uid 1000) must be able to read this folder.
      - type: bind
        source: ${MAIL_DIR:-./sample/mail}
        target: /mail
        read_only: true
        bind:
          create_host_path: false
    depends_on:
      neo4j:
        condition: service_healthy

volumes:
  archive:
  neo4j-data:
  neo4j-logs:
