version: "2"

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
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
