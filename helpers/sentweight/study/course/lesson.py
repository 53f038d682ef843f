"""A notebook's setting: its checked parameters, its corpora and its output folder."""

import json
import sys
import warnings
from collections.abc import Mapping
from inspect import signature
from pathlib import Path
from typing import Any, Self

import pandas as pd

from sentweight._files import write_text
from sentweight._progress import progress
from sentweight.datasets import CORPUS_NAMES, CorpusUnavailable, corpus_digest, load_corpus
from sentweight.indexing.encoder import Encoder
from sentweight.io import DocumentWarning, read_chunks, read_labelled
from sentweight.io.columns.screening import has_text
from sentweight.io.option_names import options_named
from sentweight.reports.style import use_style
from sentweight.study.course.classroom import brief_errors, parameter_names, run_check
from sentweight.study.course.fitness import cautions, check_size
from sentweight.study.course.output_folder import check_apart, real_corpora_used, reserve
from sentweight.study.course.outputs import SAMPLE_NOTE, Outputs
from sentweight.study.course.parameters import check_parameters, corpus_path, new_documents_path
from sentweight.study.course.provenance import TABLES_RECORD, Provenance
from sentweight.study.course.text_settings import COLUMN_PARAMETERS, TextSettings
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.experiments.search import grid_weights
from sentweight.study.experiments.verdicts import COARSE_GRID
from sentweight.study.experiments.workers import Workers
from sentweight.text import konlpy_available
from sentweight.text.masking import mask_phrases

_STAND_INS = {"petitions": "sample-ko", "movie-reviews": "sample-reviews"}  # else sample-en
_ENCODERS = {
    "en": "sentence-transformers/all-MiniLM-L6-v2",
    "ko": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}


class Lesson:
    """Checks a notebook's number and parameters, loads its datasets and writes its results.

    The ``settings`` are ``title_column``, ``body_column``, ``label_column``, ``evidence_column``,
    ``mask``, ``parts_of_speech``, ``stop_words`` and ``user_words``.

    ``weights`` holds the grid's values of k1 and k2, and ``grid_note`` the warning that goes with
    the coarse grid, or an empty string. ``file_rows`` has, for each dataset that is a file of
    yours, its documents' rows in the spreadsheet.
    """

    def __init__(
        self,
        number: str,
        *,
        corpus: str,
        output_dir: str,
        tagger: str = "auto",
        seed: int = 0,
        n_jobs: int = 1,
        scheduler: str = "",
        grid: str = "coarse",
        **settings: Any,
    ) -> None:
        with brief_errors():
            check_parameters(
                corpus=corpus,
                output_dir=output_dir,
                tagger=tagger,
                seed=seed,
                n_jobs=n_jobs,
                grid=grid,
            )
            self._settings = TextSettings.read(**settings)
            self.output_dir = Path(output_dir).expanduser()
            reserve(self.output_dir, number)
            self.workers = Workers(n_jobs, scheduler or "", remember=True)
            self.workers.check()
        given = {"corpus": str(corpus), "tagger": tagger, "seed": seed, "grid": grid, **settings}
        self._provenance = Provenance(given, self._defaults())
        self.weights = grid_weights(grid)
        self.grid_note = "" if grid == "full" else COARSE_GRID
        self.number, self.corpus, self.seed, self.grid = number, str(corpus), seed, grid
        self.outputs = Outputs(self.output_dir, number)
        self.figures = self.outputs.figures
        self._inputs_record = self.output_dir / "inputs" / f"{number}.json"
        self._java_is_missing = tagger == "auto" and not konlpy_available()
        self.tagger = (
            tagger if tagger != "auto" else "mecab" if self._java_is_missing else "komoran"
        )
        self._datasets: dict[str, Dataset] = {}
        self.file_rows: dict[str, pd.Index] = {}
        pd.set_option("display.max_columns", 40, "display.max_rows", 100)
        pd.set_option("display.max_colwidth", 120, "display.html.use_mathjax", False)
        use_style()

    @classmethod
    def from_parameters(cls, number: str, variables: Mapping[str, Any], **fixed: Any) -> Self:
        """From those of a notebook's ``globals()`` that are a lesson's parameters."""
        defaults, declared = cls._defaults(), parameter_names(number)
        given = {name: value for name, value in variables.items() if name in defaults}
        if "grid" not in declared and not isinstance(given.get("grid"), str):
            given.pop("grid", None)  # seaborn's, left by a cell below
        own_names = (variables.keys() & declared) - defaults.keys()  # such as `encoder`
        own = {name: variables[name] for name in sorted(own_names)}
        with brief_errors():
            check_parameters(**own)
        lesson = cls(number, **given | fixed)
        lesson._provenance.parameters |= own
        if isinstance(earlier := variables.get("lesson"), Lesson):
            lesson._provenance.inherit(earlier._provenance, variables)
        return lesson

    @classmethod
    def _defaults(cls) -> dict[str, Any]:
        accepted = [*signature(cls).parameters.values()]
        accepted += signature(TextSettings.read).parameters.values()
        return {each.name: each.default for each in accepted if each.kind == each.KEYWORD_ONLY}

    def load(self, *standard: str, **columns: Any) -> list[Dataset]:
        """The ``standard`` corpora if ``corpus`` is "auto", and otherwise what it asks for.

        ``columns`` are those of a file, as for ``read``.
        """
        if self.corpus not in ("auto", "samples"):
            return [self.read(self.corpus, **columns)]
        if self.corpus == "auto":
            earlier = real_corpora_used(self._inputs_record)
            try:
                return [self.read(name) for name in standard]
            except CorpusUnavailable as error:
                if earlier:
                    with brief_errors():
                        raise FileExistsError(
                            f"{self.output_dir} holds this lesson's results on real documents, "
                            f"which the samples' would replace. {error} To use the samples, "
                            'choose another output_dir, or set corpus to "samples".'
                        ) from None
                print("THE REAL CORPORA CANNOT BE HAD (see data/README.md): USING THE SAMPLES.")
                self.corpus, self._datasets = "samples", {}
        samples = (_STAND_INS.get(name, "sample-en") for name in standard)
        return [self.read(name) for name in dict.fromkeys(samples)]

    def load_further(self, name: str) -> list[Dataset]:
        """One more real corpus, if the lesson is on the real ones and it can be had; else none."""
        try:
            return [self.read(name)] if self.corpus == "auto" else []
        except CorpusUnavailable:
            print(f"{name} cannot be had (see data/README.md), and is left out.")
            return []

    def shorten(self, dataset: Dataset) -> Dataset:
        """With the coarse grid, a quarter of each category of one of the lesson's own corpora."""
        if self.grid == "full" or self.corpus != "auto":
            return dataset
        print(f"For speed, a quarter of {dataset.name} is used. Set grid to 'full' for all of it.")
        shuffled = dataset.documents.sample(frac=1, random_state=self.seed)
        kept = shuffled.groupby(list(shuffled.filter(["label", "split"]))).cumcount() % 4 == 0
        return self._keep(dataset.name, shuffled[kept].sort_index().reset_index(drop=True))

    def choose_encoder(self, encoder: str, language: str) -> str | None:
        """The encoder's name. If it is "auto" and none can be had, say how to get one."""
        if encoder == "none":
            return None
        name = _ENCODERS[language] if encoder == "auto" else encoder
        try:
            with brief_errors():
                print(f"The encoder is {name}, of {len(Encoder(name).probe)} dimensions.")
        except (ImportError, OSError) as error:
            if encoder != "auto":
                raise
            print(f"THIS LESSON RUNS ON WORDS ALONE. {error}")
            return None
        return name

    def adopt(self, name: str, documents: pd.DataFrame) -> Dataset:
        """Mask documents, make them one of this lesson's datasets, and put them on record."""
        if not self._settings.mask:
            return self._keep(name, documents)
        masked = mask_phrases(documents, self._settings.mask)
        changed = (masked[["title", "body"]] != documents[["title", "body"]]).any(axis=1)
        print(f"The mask blanks phrases in {changed.sum():,} documents of {name}.")
        return self._keep(name, masked)

    def _keep(self, name: str, documents: pd.DataFrame) -> Dataset:
        dataset = Dataset(name, documents, self.tagger, self.seed, self._settings.terms)
        self._datasets[name] = dataset
        self._provenance.corpora = list(self._datasets)
        notes = [f"{len(documents):,} documents in {len(dataset.categories)} categories"]
        if dataset.is_sample:
            notes.append(SAMPLE_NOTE)
        if dataset.language == "ko" and self._java_is_missing:
            notes.append("KoNLPy or Java is missing, so MeCab-ko tags it")
        print(f"{name}: {'. '.join(notes)}.")
        record = [_describe(each) | self._settings.record() for each in self._datasets.values()]
        write_text(self._inputs_record, json.dumps(record, indent=1, ensure_ascii=False))
        return dataset

    def save(self, name: str, table: pd.DataFrame) -> pd.DataFrame:
        """Write a tidy table to the results folder, and return it."""
        path = self.outputs.save_table(name, table)
        record = self.output_dir / TABLES_RECORD.format(self.number)
        self._provenance.record(record, path.name, table)
        return table

    def show(self, name: str, figure: Any, description: str = "") -> None:
        """Save a Figure, an Axes or a seaborn grid as PNG and PDF, and display it.

        ``description`` is its alt text. ``figures[name]`` keeps it, to edit and show again.
        """
        on_sample = any(dataset.is_sample for dataset in self._datasets.values())
        self.outputs.show_figure(name, figure, description, on_sample)
        if self._datasets:  # or else the figure is no result
            self.provenance()

    def provenance(self) -> None:
        """Print the corpora and parameters behind the results; ``show`` does so too.

        A table in use that was made before the lesson last began is named with its own.
        """
        print(self._provenance.line())

    def read(self, source: str | Path, name: str = "", **columns: Any) -> Dataset:
        """A named corpus or a labelled file.

        ``title``, ``body``, ``label`` and ``evidence`` name other columns than the lesson's.
        """
        columns = self._settings.columns | columns
        source = str(source)
        own = source if source in CORPUS_NAMES else Path(source).expanduser().resolve().name
        if source not in CORPUS_NAMES and own in CORPUS_NAMES:
            own = f"./{own}"  # a user's folder must not be set beside the paper's figures
        name = name or own
        with (
            brief_errors(),
            options_named(COLUMN_PARAMETERS),
            progress(description=f"Reading {name}", bar_format="{desc}"),
            warnings.catch_warnings(record=True) as notices,
        ):
            warnings.simplefilter("always", DocumentWarning)
            if source in CORPUS_NAMES:
                documents = load_corpus(source)
            else:
                path = corpus_path(source, Path.cwd())
                check_apart(self.output_dir, path.expanduser())
                documents = read_labelled(path, **columns)
                documents = documents.rename(columns={columns.get("evidence"): "evidence"})
                self.file_rows[name] = documents.index
                documents = documents.reset_index(drop=True)
            check_size(name, documents)
        dataset = self.adopt(name, documents)
        for note in [*(each.message for each in notices), *cautions(dataset)]:
            print(f"Note: {note}")
        return dataset

    def read_new(self, source: str | Path) -> pd.DataFrame:
        """The masked titles and bodies of a file to predict for, indexed by their rows in it."""
        title, body = map(self._settings.columns.get, ("title", "body"))
        with brief_errors(), options_named(COLUMN_PARAMETERS):
            chunks = read_chunks(new_documents_path(source, Path.cwd()), title=title, body=body)
            documents = pd.concat(chunk.documents_by_place() for chunk in chunks)
            if not has_text(documents).any():
                raise ValueError(f"No row of {source} has any text.")
        texts = documents.loc[has_text(documents), ["title", "body"]]
        return mask_phrases(texts, self._settings.mask)

    def check_exercise(self, name: str) -> None:
        """Run the course's check on the caller's variables; a handout has this in its place."""
        run_check(self.number, name, sys._getframe(1).f_globals)


def _describe(dataset: Dataset) -> dict[str, Any]:
    return {
        "corpus": dataset.name,
        "digest": corpus_digest(dataset.documents),
        "documents": len(dataset.documents),
        "language": dataset.language,
        "tagger": dataset.tagger,
        "sample": dataset.is_sample,
    }
