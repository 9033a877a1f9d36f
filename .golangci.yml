version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, revive, unconvert, unparam, gocritic, nilerr]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
