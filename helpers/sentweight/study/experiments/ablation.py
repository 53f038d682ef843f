"""TextCategorizer with parts left out, and the way to it from the paper's system."""

from dataclasses import replace
from typing import Any

from sentweight.categorizer.design import Design
from sentweight.categorizer.estimator import TextCategorizer
from sentweight.categorizer.features.terms import TermRules
from sentweight.categorizer.sentences.weighting import EQUAL

PAPER, OURS = "The paper's SVM", "TextCategorizer"
RECIPE, DEFAULTS, FIXED = "recipe", "scikit-learn defaults", "fixed settings"
_NO_PIECES = TermRules({})


class Variant(TextCategorizer):
    """A TextCategorizer that starts from another design."""

    def __init__(self, language: str, design: Design) -> None:
        super().__init__(language)
        self.design = design

    def _design(self) -> Design:
        return self.design


def steps(language: str) -> dict[str, Design]:
    """From plain words to the whole design, one change at a time."""
    whole = Design()
    design = Design(1, 0, 0, 0, _NO_PIECES, EQUAL)
    design = replace(design, concentration=None, all_members=False, adapt=False)
    changes: dict[str, dict[str, Any]] = {
        "Pairs of words": {"pairs": whole.pairs} if language == "en" else {},
        "Pieces of words": {"pairs": whole.pairs, "pieces": whole.pieces, "rules": whole.rules},
        "Concentration": {"concentration": whole.concentration},
        "A heavy title": {
            "title_words": whole.title_words,
            "weights": {**EQUAL, "title": whole.weights["title"]},
        },
        "Sim": {"weights": {**whole.weights, "opening": 0}},
        "Position": {"weights": whole.weights},
        "Three classifiers": {"all_members": True},
        OURS: {"adapt": True},
    }
    designs = {"All words, log counts": design}
    for name, change in changes.items():
        if (changed := replace(design, **change)) != design:
            designs[name] = design = changed
    return designs


def omissions(language: str) -> dict[str, Design]:
    """The design with its settings fixed, and then with each part of it left out in turn."""
    fixed = Design(adapt=False)

    def weighted(**changes: float) -> Design:
        return replace(fixed, weights={**fixed.weights, **changes})

    def by_title_alone(times: int) -> Design:
        return replace(fixed, title_words=0, weights={**EQUAL, "title": times})

    designs = {
        "no pairs": replace(fixed, pairs=0),
        "no pieces": replace(fixed, pieces=0, rules=_NO_PIECES),
        "no title words": replace(fixed, title_words=0),
        "no concentration": replace(fixed, concentration=None),
        "the SVM alone": replace(fixed, all_members=False),
        "no Sim": weighted(sim=0),
        "no position": weighted(opening=0),
        "only the title three times": by_title_alone(3),
        "no sentence weighting": by_title_alone(1),
    }
    if language == "ko":  # whose words are read by their pieces alone
        del designs["no pairs"], designs["no title words"]
    return {FIXED: fixed} | designs
