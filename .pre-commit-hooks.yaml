- id: skillpls
  name: skillpls
  description: Check the Agent Skills that hold the changed files.
  entry: skillpls check
  language: golang
  require_serial: true
