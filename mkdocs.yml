site_name: wekatwin
site_dir: build/site
use_directory_urls: false  # so that the built site opens from a folder
strict: true
validation:
  omitted_files: warn
  anchors: warn

theme:
  name: material
  font: false  # nothing is loaded from another host
  features: [navigation.sections, content.code.copy]
markdown_extensions: [pymdownx.highlight, pymdownx.superfences]

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            docstring_style: numpy
            docstring_options: {warnings: false}  # it cannot read `folds, repeats, seed : int`
            docstring_section_style: list
            filters: ["!^_"]
            separate_signature: true
            show_bases: false
            show_source: false
            show_root_toc_entry: false

nav:
  - index.md
  - tutorial.md
  - Tasks:
      - from-weka.md
      - scikit-learn.md
      - files.md
      - filters.md
      - evaluation.md
      - models.md
      - real-weka.md
      - agreement.md
  - Studies: [study.md, study-tables.md, findings.md]
  - Reference: [command-line.md, api.md, reference.md, options.md]
  - Appendices: [speed.md, limits.md, glossary.md]
  - Development: [contributing.md, architecture.md]
