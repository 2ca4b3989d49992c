site_name: CudaFlow
# Pages link to the README and the examples as they do in a checkout. Utilities/site_files.py adds them.
hooks: [Utilities/site_files.py]
site_dir: build-site
strict: true
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections]
markdown_extensions: [tables, pymdownx.superfences]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options: {show_source: false, show_root_toc_entry: false, separate_signature: true}
nav:
  - Start:
      - index.md
      - installing.md
      - tutorial.md
      - python.md
      - gallery.md
  - Filters:
      - filters.md
      - meshes.md
      - coordinates.md
      - streamlines.md
      - representations.md
      - evenly-spaced.md
      - stream-surface.md
      - poincare-map.md
      - field-line-map.md
      - pathlines.md
      - ftle.md
      - resampling.md
      - interpolation.md
      - projection.md
      - helmholtz.md
      - denoise.md
      - pressure.md
      - flow-rate.md
      - advect.md
      - smoke.md
  - Reference:
      - reference.md
      - clusters.md
      - differences.md
      - troubleshooting.md
      - performance.md
      - CHANGELOG.md
  - Development:
      - building.md
      - architecture.md
      - extending.md
use_directory_urls: false
