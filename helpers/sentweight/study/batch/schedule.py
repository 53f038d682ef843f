"""The order of a run's notebooks, and which of them may run at the same time."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event

from sentweight._parallel import worker_count
from sentweight._places import project_path
from sentweight.study.batch.plan import Job

# It gives the paper's comparison, and tags the corpora for the others.
FIRST = "06_classifiers"
# Each finds the trials of those before it in the cache.
SHARING = ("07_tuning", "08_similarity_measures", "09_cohesion", "10_does_it_hold")
# The longest of the rest start first, so that no core waits for one at the end.
LONGEST = (
    "16_which_sentences_matter",
    "03_korean_preprocessing",
    "14_meaning_and_few_labels",
    "13_your_own_idea",
    "15_a_working_desk",
)
# It compares seconds.
ALONE = "11_beyond_the_paper"

Stage = list[list[Job]]  # queues that run side by side


def stages(jobs: Sequence[Job]) -> list[Stage]:
    """The course's lessons in their quickest order; any other choice in the order given."""
    course = project_path("notebooks").resolve()
    named = {job.notebook.name: job for job in jobs if job.notebook.path.parent == course}
    # Other notebooks may read one another's files, or give theirs any name.
    if len(named) < len(jobs) or not named.keys() & {FIRST, *SHARING}:
        return [[[job]] for job in jobs]
    first, sharing, longest, alone = (
        [named.pop(name) for name in names if name in named]
        for names in ([FIRST], SHARING, LONGEST, [ALONE])
    )
    rest = [*longest, *named.values()]
    queues = [queue for queue in [sharing, *([job] for job in rest)] if queue]
    if worker_count() < 2 or any(job.parameters.get("n_jobs") == 1 for job in jobs):
        queues = [[job for queue in queues for job in queue]]
    return [stage for stage in ([first], queues, [alone]) if any(stage)]


def run_stage(stage: Stage, finish: Callable[[Job, Event], None]) -> None:
    """Two queues at a time. If one is interrupted, the event tells the other to stop."""
    stop = Event()

    def work(queue: list[Job]) -> None:
        for job in queue:
            if not stop.is_set():
                finish(job, stop)

    if len(stage) == 1:
        return work(stage[0])
    with ThreadPoolExecutor(2) as pool:
        try:
            for done in as_completed([pool.submit(work, queue) for queue in stage]):
                done.result()
        finally:
            stop.set()
