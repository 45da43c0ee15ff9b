FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w" -o /chessroom ./cmd/chessroom
# The final image has no mkdir, so its folders are copies of this one.
WORKDIR /empty

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build --chown=65532:65532 /empty /data
COPY --from=build --chown=65532:65532 /empty /backups
COPY --from=build --chown=65532:65532 /empty /tmp
COPY --from=build /chessroom /usr/local/bin/chessroom
COPY LICENSE /
ENV PATH=/usr/local/bin CHESSROOM_DATA=/data
USER 65532:65532
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["chessroom", "healthcheck"]
ENTRYPOINT ["chessroom"]
