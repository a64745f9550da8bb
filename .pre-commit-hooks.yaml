- id: tdr-fmt
  name: tdr fmt
  description: Format TableGen files. Builds tdr with Cargo.
  entry: tdr fmt
  language: rust
  files: \.td$
  require_serial: true
- id: tdr-fmt-system
  name: tdr fmt
  description: Format TableGen files with the tdr on PATH.
  entry: tdr fmt
  language: system
  files: \.td$
  require_serial: true
