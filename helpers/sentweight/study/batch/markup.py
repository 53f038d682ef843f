"""Markdown, equations and cell outputs as HTML that runs nothing and fetches nothing."""

import base64
import re
from collections.abc import Mapping
from html import escape
from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element, fromstring, tostring

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

MATH_TAGS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mpadded", "mphantom"),
    *("mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover"),
    *("mtable", "mtr", "mtd", "menclose"),
}
MATH_ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "linethickness", "columnalign"),
    *("stretchy", "fence", "form", "accent", "movablelimits", "minsize", "maxsize"),
    *("lspace", "rspace", "width"),
}
ATTRIBUTES = {
    **nh3.ALLOWED_ATTRIBUTES,
    **dict.fromkeys(MATH_TAGS, MATH_ATTRIBUTES),
    "*": {"class", "id", "lang", "style", "title"},
}
TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


def markdown_html(source: str) -> str:
    """Markdown as Jupyter shows it, with equations as MathML."""
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.use(dollarmath_plugin, double_inline=True, allow_labels=False, renderer=_render_math)
    return clean(parser.render(source))


def equation_html(latex: str, is_block: bool) -> str:
    """As MathML, which never wraps, so a block is cut into parts at each `\\quad` or `\\qquad`."""
    # The converter does not know \tag, \arg or the `aligned` environment.
    known = re.sub(r"\\tag\{([^{}]*)\}", r"\\qquad\\text{(\1)}", latex)
    known = re.sub(r"\\arg(?![a-zA-Z])", r"\\operatorname{arg}", known)
    known = known.replace("{aligned}", "{align*}")
    if not is_block:
        return convert(known)
    [row] = fromstring(convert(known, xmlns="", display="block"))
    parts = [
        "".join(tostring(element, "unicode", method="html") for element in elements)
        for is_space, elements in groupby(row, _is_wide_space)
        if not is_space
    ]
    maths = "".join(f'<math display="block">{part}</math>' for part in parts)
    return f'<span class="equation">{maths}</span>'


def clean(html: str) -> str:
    """Keep text, layout, styles and embedded pictures."""
    return nh3.clean(
        html,
        tags=nh3.ALLOWED_TAGS | MATH_TAGS | {"style", "tfoot"},
        clean_content_tags={"script"},
        attributes=ATTRIBUTES,
        attribute_filter=_attribute,
        url_schemes={"http", "https", "mailto", "data"},
    )


def output_html(output: Mapping[str, Any]) -> str:
    """The richest form of a cell's output that needs no script."""
    if output["output_type"] == "stream":
        return _preformatted(output["text"], output["name"])
    if output["output_type"] == "error":
        return _preformatted("\n".join(output["traceback"]), "stderr")
    data = output["data"]
    for kind in ("image/png", "image/jpeg", "image/svg+xml"):
        if kind in data:
            return _picture(kind, data[kind], output["metadata"].get(kind, {}))
    if "text/html" in data:
        return clean(data["text/html"])
    for kind in ("text/markdown", "text/latex"):
        if kind in data:
            return markdown_html(data[kind])
    return _preformatted(data.get("text/plain", ""), "stdout")


def _picture(kind: str, content: str, details: Mapping[str, Any]) -> str:
    encoded = base64.b64encode(content.encode()).decode() if "svg" in kind else content.strip()
    size = f' width="{int(details["width"])}"' if "width" in details else ""
    description = escape(details.get("alt", "Figure"))
    return f'<img alt="{description}"{size} src="data:{kind};base64,{escape(encoded)}">'


def _preformatted(text: str, kind: str) -> str:
    plain = TERMINAL_COLOUR.sub("", text).rstrip()
    return f'<pre class="{escape(kind)}">{escape(plain)}</pre>' if plain else ""


def _render_math(latex: str, options: Mapping[str, Any]) -> str:
    try:
        return equation_html(latex, options["display_mode"])
    except Exception:  # The converter's errors share no base class, and the source is readable.
        return f"<code>{escape(latex)}</code>"


def _is_wide_space(element: Element) -> bool:
    return element.tag == "mspace" and element.get("width") in ("1em", "2em")


def _attribute(tag: str, name: str, value: str) -> str | None:
    if name == "src":
        return value if value.startswith("data:image/") else None
    if name == "href":
        if lesson := re.fullmatch(r"(?:\./)?([\w-]+)\.ipynb(#.*)?", value):
            return f"#{lesson[1]}"
        return value if value.startswith(("http://", "https://", "mailto:", "#")) else None
    return value
