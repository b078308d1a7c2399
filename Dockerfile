FROM debian:bookworm-slim AS build
WORKDIR /src
COPY packages.txt ./
COPY scripts/check-system scripts/packages scripts/
RUN scripts/packages build
COPY . .
RUN make -j"$(nproc)" install DESTDIR=/out \
    && strip /out/usr/local/bin/puzzled \
    && scripts/runtime-packages build/puzzled >/runtime-packages

FROM debian:bookworm-slim
LABEL org.opencontainers.image.title="puzzled" \
    org.opencontainers.image.licenses="GPL-3.0-or-later"
COPY --from=build /runtime-packages /tmp/
RUN apt-get update \
    && xargs apt-get install -y --no-install-recommends </tmp/runtime-packages \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb /tmp/runtime-packages
COPY --from=build /out/ /
COPY LICENSE /usr/local/share/doc/puzzled/
# `nobody`, by number, so that an orchestrator can verify that it is not root.
USER 65534:65534
ENV PUZZLED_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/usr/local/bin/puzzled", "--healthcheck"]
ENTRYPOINT ["/usr/local/bin/puzzled"]
