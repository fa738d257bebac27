version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, lll, misspell, nilerr, revive, unconvert, unparam]
  exclusions:
    rules:
      # A row of a vocabulary table reads best on one line.
      - path: ^core/vocab/
        linters: [lll]
  settings:
    lll:
      line-length: 120
      tab-width: 4
    misspell:
      # Prose is British, and identifiers follow CSS and the protocol.
      ignore-rules: [misspelt]
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: unused-parameter
        - name: var-naming
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
