"""Carrying out planned runs: resuming, recording, and telling the user."""

import json
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
from filelock import FileLock, Timeout
from tqdm import tqdm

from sentweight import text
from sentweight._output_folders import claim_if_empty
from sentweight.datasets.named import REAL_CORPORA
from sentweight.study.batch import identity
from sentweight.study.batch.execution import NotebookFailed, execute
from sentweight.study.batch.keeping import check_no_downgrade, clear_outputs
from sentweight.study.batch.plan import Job, Run
from sentweight.study.batch.record import (
    LOCK,
    Entry,
    belongs_to,
    entry_files,
    output_times,
    read_record,
    real_corpora,
    write_record,
)
from sentweight.study.batch.report import write_report
from sentweight.study.batch.resources import settle_resources
from sentweight.study.batch.schedule import FIRST, run_stage, stages
from sentweight.study.batch.summary import samples_label, summary_tables, table_text

REPORT = "report.html"
_RECORDING = threading.Lock()


def run_all(runs: Sequence[Run]) -> int:
    """Carry out the runs, going on after a failure, and return the exit status."""
    jobs = [job for run in runs for job in run.jobs]
    notices = settle_resources(jobs)
    for run in runs:
        if not run.force:
            check_no_downgrade(run)
    for notice in notices:
        print(f"{'=' * 88}\n{notice}\n{'=' * 88}", flush=True)
    software = {"versions": identity.versions(), "source_digest": identity.source_digest()}

    failures = []
    for run in runs:
        print(f"\nRunning into {run.folder}", flush=True)
        with _locked(run.folder):
            (run.folder / REPORT).unlink(missing_ok=True)
            entries = _finish_all(run, software)
            _conclude(run.folder, entries)
        failures += [
            f"{entry['error']}\nSee {run.folder / 'notebooks' / name}.ipynb"
            for name, entry in entries.items()
            if entry["status"] == "failed"
        ]
    if failures:
        advice = "What finished is kept, and the same command resumes."
        print("", *failures, advice, sep="\n\n", file=sys.stderr)
    return 1 if failures else 0


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    claim_if_empty(folder)
    try:
        with FileLock(folder / LOCK, timeout=0):
            yield
    except Timeout:
        raise OSError(f"Another run is using {folder}; wait, or choose another with -o.") from None


def _finish_all(run: Run, software: dict[str, Any]) -> dict[str, Entry]:
    """Each job's entry, in the order given. The main comparison is shown as soon as it is known."""
    entries: dict[str, Entry] = {}
    corpus_digest = cache(identity.named_corpus_digest)

    def finish(job: Job, stop: threading.Event) -> None:
        beside = [other for queue in stage if job not in queue for other in queue]
        theirs = tuple(other.notebook.name.partition("_")[0] for other in beside)
        entries[job.notebook.name] = _finish(job, run.folder, software, corpus_digest, theirs, stop)

    for stage in stages(run.jobs):
        run_stage(stage, finish)
        if list(entries) == [FIRST] and len(run.jobs) > 1:
            _print_tables(entries, summary_tables(run.folder, entries))
            print(flush=True)
    return {job.notebook.name: entries[job.notebook.name] for job in run.jobs}


def _finish(
    job: Job,
    folder: Path,
    software: dict[str, Any],
    corpus_digest: Callable[[str], str],
    theirs: tuple[str, ...],
    stop: threading.Event,
) -> Entry:
    """The job's entry in the record, after running it unless that was done already.

    ``theirs`` are the numbers of lessons that may be running too.
    """
    name = job.notebook.name
    word_lists = {each: job.parameters[each] for each in job.notebook.word_lists}
    depends_on = {
        "parameters": job.parameters,
        "notebook_digest": identity.digest(job.notebook.sources),
        "corpus_file_digest": identity.corpus_file_digest(job.parameters.get("corpus")),
        "new_documents_digest": identity.corpus_file_digest(job.parameters.get("new_documents")),
        "word_file_digests": identity.word_file_digests(word_lists),
        "konlpy_available": text.konlpy_available() if "tagger" in job.parameters else None,
        "encoder_installed": identity.encoder_installed() if "encoder" in job.parameters else None,
        **software,
    }
    earlier = (read_record(folder) or {}).get(name)
    if earlier and _reusable(job, earlier, depends_on, folder, corpus_digest):
        _say(f"  {name:<28} finished earlier")
        return earlier

    if earlier and (aside := clear_outputs(folder, earlier)):
        _say(f"  {name:<28} had files that were changed since; they are now in {aside}")
    started = datetime.now(UTC).isoformat(timespec="seconds")
    entry: Entry = {"status": "interrupted", "started": started, **depends_on, "files": {}}
    _record(folder, name, entry)
    before, start = output_times(folder), time.perf_counter()
    try:
        execute(job.notebook, job.values, folder, stop)
        entry["status"] = "finished"
    except NotebookFailed as failure:
        entry |= {"status": "failed", "error": str(failure)}
    finally:
        entry["seconds"] = round(time.perf_counter() - start, 1)
        written = [file for file, when in output_times(folder).items() if before.get(file) != when]
        written = [file for file in written if not belongs_to(file, theirs)]
        if entry["status"] == "finished":
            written.append(f"notebooks/{job.notebook.path.name}")
        entry["files"] = {file: identity.path_digest(folder / file) for file in sorted(written)}
        inputs = entry_files(folder, entry, "inputs", ".json")
        entry["inputs"] = [corpus for path in inputs for corpus in json.loads(path.read_bytes())]
        entry["named_corpus_digests"] = _named_digests(job, entry, corpus_digest)
        _record(folder, name, entry)
    outcome = "" if entry["status"] == "finished" else "  FAILED"
    _say(f"  {name:<28} {entry['seconds']:7.1f} s{outcome}")
    return entry


def _record(folder: Path, name: str, entry: Entry) -> None:
    with _RECORDING:
        write_record(folder, (read_record(folder) or {}) | {name: entry})


def _say(line: str) -> None:
    """Print above the other notebook's progress bar."""
    with tqdm.external_write_mode():
        print(line, flush=True)


def _named_digests(job: Job, entry: Entry, corpus_digest: Callable[[str], str]) -> dict[str, str]:
    """Of the corpora that it read, and of any that it asks for by name but went on without."""
    names = real_corpora(entry)
    if job.parameters.get("corpus") == "auto":
        code = "\n".join(source for kind, source in job.notebook.sources if kind == "code")
        names += [name for name in REAL_CORPORA if f'"{name}"' in code]
    return {name: corpus_digest(name) for name in names if name in REAL_CORPORA}


def _reusable(
    job: Job,
    entry: Entry,
    depends_on: dict[str, Any],
    folder: Path,
    corpus_digest: Callable[[str], str],
) -> bool:
    return (
        entry["status"] == "finished"
        and all(entry.get(key) == value for key, value in depends_on.items())
        and entry.get("named_corpus_digests", {}) == _named_digests(job, entry, corpus_digest)
        and all(identity.path_digest(folder / file) == was for file, was in entry["files"].items())
    )


def _conclude(folder: Path, entries: dict[str, Entry]) -> None:
    tables = summary_tables(folder, entries)
    write_report(folder / REPORT, entries, tables)
    _print_tables(entries, tables)
    print(f"\nReport: {(folder / REPORT).resolve()}", flush=True)


def _print_tables(entries: dict[str, Entry], tables: dict[str, pd.DataFrame]) -> None:
    if label := samples_label(entries):
        print(f"\n{label}")
    for caption, table in tables.items():
        print(f"\n{caption}\n{table_text(table)}")
