# For a public server: Caddy, with automatic TLS, in front of any number of replicas. See docs/deploying.md.
services:
  app:
    ports: !reset []
    deploy:
      replicas: ${APP_REPLICAS:-1}
    environment:
      RINGSIDE_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN to the server's name}
      RINGSIDE_TRUSTED_PROXIES: "1"

  caddy:
    image: caddy:2
    restart: unless-stopped
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "3"
    environment:
      DOMAIN: ${DOMAIN}
    ports:
      - 80:80
      - 443:443
      - 443:443/udp
    volumes:
      - ./service/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      - app

volumes:
  certificates:
