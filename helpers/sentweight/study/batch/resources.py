"""What the runs need of this machine: corpora, a Korean tagger, a Dask scheduler."""

from collections.abc import Sequence
from importlib.util import find_spec

from sentweight import datasets, text
from sentweight._places import data_directory
from sentweight.study.batch.plan import Job

KONLPY_REMEDY = "Install a JDK and the `konlpy` extra, or build the environment with conda"


def settle_resources(jobs: Sequence[Job]) -> list[str]:
    """Refuse what was asked for and is missing; replace "auto" where need be, and say so."""
    for address in {job.parameters.get("scheduler") for job in jobs}:
        if address:
            _check_scheduler(address)

    if _asking(jobs, "tagger", "kiwi") and not text.kiwi_available():
        raise ValueError("The tagger 'kiwi' needs the `kiwi` extra; or use -p tagger mecab.")

    notices = []
    needing_java = _asking(jobs, "tagger", "auto", "komoran", "okt")
    if needing_java and not text.konlpy_available():
        for job in needing_java:
            if (tagger := job.parameters["tagger"]) != "auto":
                raise ValueError(
                    f"The tagger {tagger!r} needs KoNLPy and Java. {KONLPY_REMEDY}; "
                    "or use -p tagger mecab."
                )
            job.values["tagger"] = "mecab"
            job.lacks_komoran = True
        notices.append(
            "KoNLPy or Java is missing, so Korean is tagged with MeCab-ko and not with Komoran.\n"
            f"{KONLPY_REMEDY}, to use Komoran."
        )

    undecided = _asking(jobs, "corpus", "auto")
    if undecided and not datasets.default_corpora_available():
        for job in undecided:
            job.values["corpus"] = "samples"
        notices.append(
            "THE REAL CORPORA CANNOT BE HAD, SO THIS RUN USES THE SAMPLES.\n"
            "They are small and model-written: their scores say nothing about the papers.\n"
            f"Allow downloads, or put copies in {data_directory()} (see data/README.md)."
        )
    return notices


def _asking(jobs: Sequence[Job], name: str, *values: str) -> list[Job]:
    return [job for job in jobs if job.parameters.get(name) in values]


def _check_scheduler(address: str) -> None:
    if find_spec("distributed") is None:
        raise ValueError("A scheduler needs Dask: install sentweight's `dask` extra.")
    from distributed import Client

    try:
        Client(address, timeout=5, set_as_default=False).close()
    except (OSError, ValueError) as error:
        raise ConnectionError(f"No Dask scheduler answers at {address!r}: {error}") from None
