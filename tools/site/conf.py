"""Sphinx's settings for `make site`. The sources are the repository's own pages and notebooks."""

import logging
import re
from importlib.resources import files
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from nbformat import NotebookNode
from sphinx.util.logging import getLogger

from sentweight.reports.hangul_font import font_style
from sentweight.study.batch.markup import equation_html
from sentweight.study.batch.notebooks import has_tag
from tools.handout import without_answers

project = html_title = "sentweight"
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
include_patterns = ["index.md", "README.md", "data/README.md", "docs/*.md"]
include_patterns += ["notebooks/*.ipynb", "notebooks/assignments/*.ipynb"]
exclude_patterns = [".*", "runs", "site", "data/raw"]  # not even walked

nb_execution_mode = "off"
nb_code_prompt_show, nb_code_prompt_hide = "Show the solution", "Hide the solution"
myst_enable_extensions = ["attrs_block", "dollarmath", "html_image"]
myst_dmath_double_inline = True
myst_heading_anchors = 4
smartquotes = False  # or --flag becomes a dash

autodoc_default_options = {"members": True, "member-order": "bysource"}
autodoc_typehints = "none"
napoleon_use_ivar = strip_signature_backslash = True  # the second keeps the end of classes_
napoleon_use_rtype = False
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_math_renderer = "mathml"
html_static_path = ["site.css", str(files("sentweight.reports") / "templates/scrolling.css")]
html_css_files = ["scrolling.css", "site.css", "hangul.css"]
html_copy_source = html_show_copyright = False


def prepare(app: Any, page: str, source: list[str]) -> None:
    """Put answers out of sight, and uncover what `<!-- site` hides from a code host."""
    if not page.startswith("notebooks/"):
        source[0] = re.sub(r"(?ms)^<!-- site\n(.*?)^-->", r"\1", source[0])
        return
    notebook = nbformat.reads(source[0], as_version=4)
    if page.startswith("notebooks/assignments/"):
        notebook = without_answers(notebook)
    else:
        fold_answers(notebook)
    describe_figures(notebook)
    source[0] = nbformat.writes(notebook)


def fold_answers(notebook: NotebookNode) -> None:
    """Fold each solution together with its check, which holds the answer and says "Correct."."""
    cells: list[NotebookNode] = []
    for cell in notebook.cells:
        if has_tag(cell, "check") and has_tag(cells[-1], "solution"):
            cells[-1].source += f"\n\n\n{cell.source}"
            cells[-1].outputs += cell.outputs
            continue
        if has_tag(cell, "solution", "check"):
            cell.metadata.tags.append("hide-cell")
        cells.append(cell)
    notebook.cells = cells


def describe_figures(notebook: NotebookNode) -> None:
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if alt := output.get("metadata", {}).get("image/png", {}).get("alt"):
                cell.metadata["mystnb"] = {"image": {"alt": alt}}


def write_equation(writer: Any, node: nodes.Element) -> None:
    """As MathML, which browsers draw without a script."""
    try:
        writer.body.append(equation_html(node.astext(), isinstance(node, nodes.math_block)))
    except Exception:  # The converter's errors share no base class.
        getLogger(__name__).warning("This equation cannot be converted.", location=node)
    raise nodes.SkipNode


def finish(app: Any, error: Exception | None) -> None:
    """Add a font of the Hangul that the site uses."""
    if error is None:
        site = Path(app.outdir)
        style = font_style("".join(page.read_text("utf-8") for page in site.rglob("*.html")))
        (site / "_static/hangul.css").write_text(re.sub("</?style>", "", style), "utf-8")


def setup(app: Any) -> None:
    logging.getLogger("fontTools").setLevel("WARNING")  # the theme turns on everyone's INFO
    app.add_html_math_renderer("mathml", (write_equation, None), (write_equation, None))
    app.connect("source-read", prepare)
    app.connect("build-finished", finish)
