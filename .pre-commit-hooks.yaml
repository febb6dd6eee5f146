- id: spellbayes
  name: spellbayes
  description: Find typos in code and prose
  entry: spellbayes check
  args: [--]  # What follows is files, whatever they are called.
  language: python
  types: [text]
  # One run uses every core, and reads the workspace's evidence once.
  require_serial: true

- id: spellbayes-fix
  name: spellbayes --fix
  description: Correct near-certain typos in comments and prose, and report the rest
  entry: spellbayes check --fix
  args: [--]  # What follows is files, whatever they are called.
  language: python
  types: [text]
  require_serial: true
