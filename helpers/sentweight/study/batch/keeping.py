"""What running a notebook again must not destroy: real results, and files that people changed."""

from datetime import UTC, datetime
from pathlib import Path

from sentweight.datasets import CorpusUnavailable
from sentweight.datasets.download import fetch
from sentweight.datasets.named import REAL_CORPORA
from sentweight.study.batch.identity import encoder_installed, path_digest
from sentweight.study.batch.plan import Job, Run
from sentweight.study.batch.record import (
    SAMPLE_WORDS,
    Entry,
    output_times,
    read_record,
    real_corpora,
)


def check_no_downgrade(run: Run) -> None:
    """Refuse to replace finished results with a stand-in's, or to lose them to a missing corpus."""
    entries = read_record(run.folder) or {}
    for job in run.jobs:
        entry = entries.get(job.notebook.name)
        if entry and entry["status"] == "finished" and (reason := _downgrade(entry, job)):
            raise FileExistsError(
                f"{run.folder} holds results of {job.notebook.name} {reason}, so they are kept. "
                "Choose another folder with -o, or replace them with --force."
            )


def _downgrade(entry: Entry, job: Job) -> str | None:
    corpus = job.parameters.get("corpus")
    real = real_corpora(entry)
    if real and corpus in SAMPLE_WORDS:
        return "from real documents, and this run would use the samples"
    for name in real:
        if name in REAL_CORPORA and corpus in ("auto", name):
            try:
                fetch(name)
            except CorpusUnavailable as error:
                return f"from a corpus that cannot be had now ({error})"
    taggers = {each.get("tagger") for each in entry["inputs"] if each.get("language") == "ko"}
    if "komoran" in taggers and job.lacks_komoran:
        return "from Komoran, and this run would use MeCab-ko"
    had_encoder = entry.get("encoder_installed") and entry["parameters"]["encoder"] != "none"
    if had_encoder and job.parameters.get("encoder") == "auto" and not encoder_installed():
        return "from an encoder, whose libraries are missing now"
    return None


def clear_outputs(folder: Path, entry: Entry) -> Path | None:
    """Delete what a notebook wrote. Files changed since are moved to the folder returned."""
    # Only files that are really in the run's folders, whatever the record has come to say.
    executed = (f"notebooks/{path.name}" for path in folder.glob("notebooks/*.ipynb"))
    present = {*output_times(folder), *executed}
    aside = folder / "changed" / datetime.now(UTC).strftime("%Y-%m-%d_%H-%M-%S.%f")
    for name in present & entry["files"].keys():
        if path_digest(folder / name) == entry["files"][name]:
            (folder / name).unlink()
        else:
            (aside / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).rename(aside / name)
    return aside if aside.exists() else None
