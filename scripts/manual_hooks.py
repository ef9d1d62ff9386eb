"""Has mkdocs take in the files outside docs/ that the manual links to.

The pages link to them as they lie in the repository, so that the links work there too.
"""

import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

_ROOT = Path(__file__).parents[1]
_PAGES_AT_THE_ROOT = {
    "index.md": "README.md",
    "CHANGELOG.md": "CHANGELOG.md",
    "CONTRIBUTING.md": "CONTRIBUTING.md",
}
_LINK_OUT_OF_DOCS = re.compile(r"\]\(\.\./([^)#]+)")


def on_files(files: Files, config: MkDocsConfig) -> Files:
    for name, source in _PAGES_AT_THE_ROOT.items():
        text = (_ROOT / source).read_text("utf-8")
        files.append(File.generated(config, name, content=text.replace("](docs/", "](")))
    for name in _attachments():
        files.append(File.generated(config, name, abs_src_path=str(_ROOT / name)))
    return files


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    in_a_subfolder = "/" in page.file.src_uri
    if in_a_subfolder:
        return markdown
    return markdown.replace("](../README.md", "](index.md").replace("](../", "](")


def _attachments() -> list[str]:
    """The linked files that are not pages, such as examples and benchmarks."""
    names = {"CITATION.cff"}
    for page in (_ROOT / "docs").glob("*.md"):
        names.update(_LINK_OUT_OF_DOCS.findall(page.read_text("utf-8")))
    return sorted(name for name in names if not name.endswith(".md") and (_ROOT / name).is_file())
