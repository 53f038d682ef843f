"""The tables and figures that a lesson writes to its output folder."""

import warnings
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib import pyplot, rc_context
from matplotlib.figure import Figure
from matplotlib.text import Text

from sentweight._files import atomic_path, write_text
from sentweight.io.writing.results import write_result
from sentweight.reports.restyling import figure_of, restyle
from sentweight.reports.style import COLOURS

__all__ = ["COLOURS", "SAMPLE_NOTE", "Outputs"]

SAMPLE_NOTE = "Model-written sample corpus: for illustration, not evidence"
# With no date or version in it, a figure is the same file on every run.
_METADATA: dict[str, dict[str, Any]] = {
    "png": {"Software": None},
    "pdf": {"Creator": None, "Producer": None, "CreationDate": None},
}
_WHILE_SAVING: dict[Any, Any] = {
    "pdf.fonttype": 42,  # TrueType: publishers refuse Type 3
    "text.parse_math": True,  # for the ticks that a logarithmic axis adds as it is laid out
}


class Outputs:
    """Writes files named after the lesson's number, and keeps the figures by name."""

    def __init__(self, folder: Path, number: str) -> None:
        self.folder, self.number = folder, number
        self.figures: dict[str, Figure] = {}
        # seaborn measures its labels in a theme's font, before `show_figure` can give them ours.
        warnings.filterwarnings("ignore", r"Glyph \d+ .*HANGUL SYLLABLE")

    def save_table(self, name: str, table: pd.DataFrame) -> Path:
        path = self._path("results", name, "csv")
        write_result(table.round(6), path)
        return path

    def save_latex(self, name: str, latex: str) -> None:
        path = self._path("results", name, "tex")
        write_text(path, latex)
        print(f"Wrote results/{path.name}")

    def show_figure(self, name: str, drawing: Any, description: str, on_sample: bool) -> None:
        from IPython.display import Image, display

        figure = self.figures[name] = figure_of(drawing)
        pyplot.close(figure)  # or the notebook would show it again when the cell ends
        restyle(figure)

        note = _add_sample_note(figure) if on_sample else None
        layout = figure.get_layout_engine()
        try:
            for ending, metadata in _METADATA.items():
                path = self._path("figures", name, ending)
                with atomic_path(path) as temporary, rc_context(_WHILE_SAVING):
                    figure.savefig(temporary, metadata=metadata, bbox_inches="tight")
                figure.set_layout_engine("none")  # laying out takes longer than drawing
        finally:
            figure.set_layout_engine(layout)
            if note is not None:
                note.remove()

        # Colab's IPython has no alt argument, which only fills in this metadata.
        alt = description or name.replace("_", " ")
        display(Image(self._path("figures", name, "png").read_bytes(), metadata={"alt": alt}))

    def _path(self, kind: str, name: str, ending: str) -> Path:
        return self.folder / kind / f"{self.number}_{name}.{ending}"


def _add_sample_note(figure: Figure) -> Text:
    """Under everything else, where it covers no label."""
    fits = figure.get_constrained_layout()
    bottom = 0 if fits else figure.get_tightbbox().y0 / figure.get_figheight()
    look: dict[str, Any] = {"color": COLOURS["paper"], "size": 11, "ha": "center", "va": "top"}
    return figure.text(0.5, bottom - 0.01, SAMPLE_NOTE, **look)
