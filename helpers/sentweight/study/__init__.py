"""What the notebooks import: see docs/study.md. The product is whole without this folder."""

from sentweight._lazy import on_first_use
from sentweight.validation.category_names import name_shares
from sentweight.validation.significance import holm, paired_gain

# Imported on first use, since ``load_results`` must work without the notebooks' libraries.
_NAMES = {
    "course.lesson": ["Lesson"],
    "course.outputs": ["COLOURS"],
    "course.exercises": ["check", "check_function"],
    "course.examples": ["ENGLISH_POST", "KOREAN_POST", "toy_analyzer", "toy_documents"],
    "course.glosses": ["gloss", "plot_label"],
    "course.live": ["is_live"],
    "topics.corpora": ["Corpora"],
    "topics.english": ["English"],
    "topics.taggers": ["Taggers"],
    "topics.features": ["Features"],
    "figures.shaded_post": ["plot_shaded_post", "shade"],
    "topics.classifiers": ["Classifiers"],
    "topics.tuning": ["Tuning"],
    "topics.similarities": ["Similarities"],
    "topics.cohesion": ["Cohesion"],
    "topics.audit": ["Audit"],
    "topics.steps": ["Steps"],
    "topics.assessment": ["Assessment"],
    "topics.leaderboard": ["Leaderboard"],
    "topics.few_labels": ["FewLabels"],
}
_HOMES = {name: home for home, names in _NAMES.items() for name in names}
__all__ = ["holm", "name_shares", "paired_gain"]
__all__ += _HOMES
__getattr__ = on_first_use(__name__, _HOMES)


def __dir__() -> list[str]:
    return __all__
