version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, unconvert]
  settings:
    misspell:
      ignore-rules: [colour, behaviour, licence, labelled, cancelled, mosquitto, rela]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
