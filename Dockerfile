FROM rust:1-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path . --root /usr/local

FROM debian:bookworm-slim
RUN useradd --system --uid 4000 undead-harvest && install -d -o undead-harvest -m 700 /state
COPY --from=build /usr/local/bin/undead-harvest /usr/local/bin/
USER 4000
ENV UNDEAD_HARVEST_LISTEN=0.0.0.0:4000 UNDEAD_HARVEST_WEB_LISTEN=0.0.0.0:4080 UNDEAD_HARVEST_STATE_DIR=/state \
    UNDEAD_HARVEST_GATEWAY_ENABLED=true
VOLUME /state
EXPOSE 4000 4080
HEALTHCHECK CMD ["sh", "-c", "undead-harvest admin status | grep -q '^saving *works'"]
ENTRYPOINT ["undead-harvest"]
