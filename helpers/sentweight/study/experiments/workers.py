"""Running tasks over one analysed corpus through joblib: on local processes or a Dask cluster."""

import hashlib
import uuid
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np
from joblib import Parallel, delayed, parallel_config

from sentweight._progress import progress
from sentweight.study.experiments.fold import IndexedFold
from sentweight.text import AnalysedCorpus, Documents, cache
from sentweight.validation.splits import TrainTestRows

Task = TypeVar("Task")
Result = TypeVar("Result")

_PATIENCE = 10  # seconds, for a scheduler to answer
# The process's latest fold, which the next task usually needs again.
_latest_fold: dict[tuple[str, int], IndexedFold] = {}


class Workload:
    """What every task of an experiment shares. ``workload[i]`` is the prepared fold ``i``."""

    def __init__(
        self,
        corpus: AnalysedCorpus,
        labels: np.ndarray,
        splits: Sequence[TrainTestRows],
        make_fold: Callable[[AnalysedCorpus, np.ndarray, TrainTestRows], IndexedFold] = IndexedFold,
    ) -> None:
        # Workers need the numbers, not the text: a term's alphabetical rank stands for it.
        blank, terms = np.full(len(corpus), "", dtype=object), corpus.vocabulary.tolist()
        self.corpus = replace(
            corpus,
            documents=Documents(blank, blank),
            vocabulary=np.argsort(sorted(range(len(terms)), key=terms.__getitem__)),
            spans=corpus.spans[:, :0],
            preprocessor=None,
        )
        self.labels, self.splits, self.make_fold = labels, splits, make_fold
        self.token = uuid.uuid4().hex

    def digest(self) -> str:
        """Equal for workloads whose folds are equal."""
        names = ("vocabulary", "term_ids", "sentence_offsets", "document_offsets", "kinds")
        arrays = [*(getattr(self.corpus, name) for name in names), self.labels]
        digest = hashlib.sha256(repr(self.make_fold).encode())
        for array in [*arrays, *(rows for split in self.splits for rows in split)]:
            digest.update(f"{array.dtype}{array.shape}".encode() + array.tobytes())
        return digest.hexdigest()

    def __getitem__(self, number: int) -> IndexedFold:
        fold = _latest_fold.get((self.token, number))
        if fold is None:
            fold = self.make_fold(self.corpus, self.labels, self.splits[number])
            _latest_fold.clear()
            _latest_fold[self.token, number] = fold
        return fold


@dataclass(frozen=True)
class Workers:
    """Where tasks run: ``n_jobs`` local processes, or the Dask cluster at ``scheduler``."""

    n_jobs: int = 1
    scheduler: str = ""
    remember: bool = False

    def check(self) -> None:
        """Raise now if the scheduler cannot be reached."""
        if self.scheduler:
            _connect(self.scheduler).close()

    def arrays(
        self,
        function: Callable[[Workload, Task], np.ndarray],
        workload: Workload,
        tasks: Sequence[Task],
        description: str,
    ) -> list[np.ndarray]:
        """``map``; with ``remember``, only for the tasks whose results are not in the cache."""
        if not self.remember:
            return self.map(function, workload, tasks, description)
        shared = function.__module__, function.__qualname__, workload.digest()
        paths = [cache.trial_path(*shared, task) for task in tasks]
        entries = {path: entry for path in paths if (entry := cache.load(path))}
        missing = {
            path: task for path, task in zip(paths, tasks, strict=True) if path not in entries
        }
        if missing:
            results = self.map(function, workload, list(missing.values()), description)
            fresh = {path: {"result": each} for path, each in zip(missing, results, strict=True)}
            cache.store(fresh)
            entries |= fresh
        return [entries[path]["result"] for path in paths]

    def map(
        self,
        function: Callable[[Workload, Task], Result],
        workload: Workload,
        tasks: Sequence[Task],
        description: str,
    ) -> list[Result]:
        """``function(workload, task)`` for each task, in order, with a progress bar."""
        # joblib replaces a worker whose memory has grown, and says so; no task is lost.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs were given")
        with progress(description=description, total=len(tasks)) as bar, self._backend(workload):
            results = []
            for result in Parallel(return_as="generator", batch_size=1)(
                delayed(function)(workload, task) for task in tasks
            ):
                results.append(result)
                bar.update()
        return results

    @contextmanager
    def _backend(self, workload: Workload) -> Iterator[None]:
        if not self.scheduler:
            with parallel_config(n_jobs=self.n_jobs):
                yield
            return
        with _connect(self.scheduler) as client:
            options = {"client": client, "scatter": [workload], "wait_for_workers_timeout": 30}
            with parallel_config(backend="dask", n_jobs=-1, **options):
                yield


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise ImportError("A scheduler needs Dask: install sentweight's dask extra.") from error
    try:
        return Client(scheduler, timeout=_PATIENCE, set_as_default=False)
    except OSError as error:
        raise OSError(f"No Dask scheduler answers at {scheduler}.") from error
    except (ValueError, TypeError) as error:
        example = "tcp://127.0.0.1:8786"
        raise ValueError(f"scheduler must be like {example}, not {scheduler!r}.") from error
