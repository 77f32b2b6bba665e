version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam]
  settings:
    errcheck:
      # Closing a file that was only read cannot lose anything.
      exclude-functions: ["(*os.File).Close", "(io.ReadCloser).Close", fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
  exclusions:
    paths: [node_modules]
formatters:
  enable: [gofmt]
issues:
  max-same-issues: 0
