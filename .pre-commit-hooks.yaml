- id: od-lsp
  name: od-lsp
  description: Check agent skills, Open Design plugins and design systems. Warnings fail it only with --strict.
  language: golang
  entry: od-lsp check
  # Deleting or renaming one file can break another, so every commit checks the whole project.
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  # The first version that names the stages so. It also fetches Go where there is none.
  minimum_pre_commit_version: "3.2.0"
