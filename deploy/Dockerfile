ARG GO_IMAGE=golang:1.27
ARG NATS_IMAGE=nats:2.15.4

FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.release=${VERSION}" -o /out/troupe ./cmd/troupe \
 && cp /etc/ssl/certs/ca-certificates.crt /out/ \
 && mkdir /out/empty

# NATS as its makers ship it, but not as root, and with a probe: its image has no shell.
FROM ${NATS_IMAGE} AS nats
COPY --from=build /out/troupe /troupe
COPY --from=build --chown=65532:65532 /out/empty /data
USER 65532:65532

FROM scratch AS troupe
COPY --from=build /out/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/troupe /troupe
COPY --from=build --chown=65532:65532 /out/empty /data
USER 65532:65532
ENV TROUPE_LISTEN=0.0.0.0:8080 TROUPE_DATA=/data
EXPOSE 8080
HEALTHCHECK --interval=10s --start-period=2m CMD ["/troupe", "probe", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["/troupe"]
CMD ["serve"]
