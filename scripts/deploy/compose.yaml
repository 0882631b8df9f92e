# A bridge behind Caddy, which gets the certificate: DOMAIN=dice.example.org docker compose up -d
name: tenagain

services:
  bridge:
    build:
      context: ../..
      dockerfile: scripts/deploy/Dockerfile
    restart: unless-stopped
    environment:
      TENAGAIN_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN to this server's name}
      TENAGAIN_RULESET: ${TENAGAIN_RULESET:-}
      TENAGAIN_SIGNUP_CODE: ${TENAGAIN_SIGNUP_CODE:-}
    volumes:
      - tables:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
    environment:
      DOMAIN: ${DOMAIN}
      BRIDGES: bridge:10010
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  tables:
  certificates:
