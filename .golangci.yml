version: "2"

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - makezero
    - misspell
    - modernize
    - nilnesserr
    - nolintlint
    - predeclared
    - reassign
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard: # The arrows of docs/architecture.md that the compiler would let point back.
      rules:
        product:
          files: ["$all", "!**/internal/dev/**", "!**/cmd/loadtest/**", "!**/cmd/match/**", "!**/cmd/measure/**", "!$test"]
          deny:
            - pkg: github.com/chessroom/chessroom/internal/dev
        learn:
          files: ["**/internal/learn/**", "!**/server/internal/**", "!$test"]
          deny:
            - pkg: github.com/chessroom/chessroom/rooms
            - pkg: github.com/chessroom/chessroom/internal/club
        rooms:
          files: ["${config-path}/rooms/**", "!$test"]
          deny:
            - pkg: github.com/chessroom/chessroom/internal/club
            - pkg: github.com/chessroom/chessroom/internal/learn
        store:
          files: ["**/internal/store/**", "**/internal/node/**", "!$test"]
          deny:
            - pkg: github.com/chessroom/chessroom/chess
            - pkg: github.com/chessroom/chessroom/ai
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling # Close, Flush, os.Remove and printing
    rules:
      # Inside internal/, a method that implements an interface is described there, once.
      - path: ^internal/
        linters: [revive]
        text: "^exported: exported method"
      # The socket library's upkeep has moved to github.com/coder/websocket: see docs/architecture.md.
      - linters: [staticcheck]
        text: "^SA1019: .*coder"
      # A WebSocket handshake's response has no body to close.
      - linters: [bodyclose]
        source: websocket\.Dial

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [github.com/chessroom/chessroom]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-serial-runners: true
