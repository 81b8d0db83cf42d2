# Both read the index, and report only what the commit in the making adds to HEAD's findings.
- id: check-docs
  name: check-docs
  description: Compiles check-docs once, with pip, and checks that the commit leaves the docs true.
  entry: check-docs --staged --base HEAD
  language: python
  pass_filenames: false
  always_run: true
- id: check-docs-system
  name: check-docs
  description: The same, with the check-docs that is on the PATH.
  entry: check-docs --staged --base HEAD
  language: system
  pass_filenames: false
  always_run: true
