version: 2
project_name: benchbook
dist: bin/release

before:
  hooks:
    - rm -rf bin/third-party
    - bash .github/third-party-licences.sh bin/third-party

builds:
  - main: ./cmd/benchbook
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files:
      - LICENSE
      - README*
      - docs
      - src: bin/third-party
        dst: third-party

checksum:
  name_template: checksums.txt
