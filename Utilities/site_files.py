"""MkDocs' hooks. They add what the manual links to outside docs/, and the README as its index."""

from pathlib import Path
from typing import Any

from mkdocs.structure.files import File

ROOT = Path(__file__).resolve().parents[1]


def on_files(files: Any, config: Any) -> Any:
    outside = ["README.md", "CHANGELOG.md", "LICENSE", "CITATION.cff"]
    for path in [*(ROOT / name for name in outside), *ROOT.glob("Examples/**/*.*")]:
        name = str(path.relative_to(ROOT)).replace("README.md", "index.md")
        files.append(File.generated(config, name, abs_src_path=str(path)))
    return files


def on_page_markdown(markdown: str, **_context: Any) -> str:
    for old, new in ("](../", "]("), ("](docs/", "]("), ('"docs/', '"'), ("](README", "](index"):
        markdown = markdown.replace(old, new)
    return markdown
