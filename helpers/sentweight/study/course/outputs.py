"""The tables and figures that a lesson writes to its output folder."""

from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from sentweight._files import atomic_path
from sentweight.io.writing.results import write_result

SAMPLE_NOTE = "Model-written sample corpus: for illustration, not evidence"


class Outputs:
    """Writes files named after the lesson's number."""

    def __init__(self, folder: Path, number: str) -> None:
        self.folder, self.number = folder, number

    def save_table(self, name: str, table: pd.DataFrame) -> None:
        write_result(table.round(6), self.folder / "results" / f"{self.number}_{name}.csv")

    def show_figure(self, name: str, figure: Figure, description: str, on_sample: bool) -> None:
        from IPython.display import Image, display

        if on_sample:
            figure.supxlabel(SAMPLE_NOTE, color="#D55E00", fontsize=11)
        path = self.folder / "figures" / f"{self.number}_{name}.png"
        with atomic_path(path) as temporary:
            figure.savefig(temporary, metadata={"Software": None})
        # Colab's IPython has no alt argument, which only fills in this metadata.
        alt = description or name.replace("_", " ")
        display(Image(path.read_bytes(), metadata={"alt": alt}))
