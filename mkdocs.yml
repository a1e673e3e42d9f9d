site_name: wekatwin
site_dir: build/site
use_directory_urls: false  # so that the built site opens from a folder
strict: true
validation:
  omitted_files: warn
  anchors: warn

theme:
  name: readthedocs
  highlightjs: false  # it would come from another host
  navigation_depth: 2
extra_css: [site.css]
markdown_extensions:
  - pymdownx.superfences
  - pymdownx.highlight: {noclasses: true}

hooks: [scripts/reference_page.py]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            docstring_style: numpy
            docstring_options: {warn_missing_types: false}
            docstring_section_style: list
            extensions: [scripts/reference_page.py]
            separate_signature: true
            filters: ["!^_"]
            show_root_full_path: false
            show_labels: false
            show_bases: false
            show_source: false
            show_root_heading: true

nav:
  - Home: index.md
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
