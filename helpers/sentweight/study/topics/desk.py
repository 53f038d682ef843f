"""The object of lesson 15: a help desk's documents, and the scores of its routing and topics."""

from typing import Any, ClassVar

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score
from sklearn.preprocessing import MultiLabelBinarizer

from sentweight.study.course.lesson import Lesson
from sentweight.study.course.topic import Plots, Topic, sample_parts
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.figures.categorizer_figures import plot_promises

_RARE = 20  # a topic with fewer training documents


class Desk(Topic):
    """Shuffled samples of each first split: ``past`` and ``new`` documents, and news stories.

    Without ``news``, the stories are the desk's own documents, some of them joined in pairs.

    Lesson 15. Tables: ``past``, ``new``; with several labels, ``stories`` and ``new_stories``.
    Figure: "routing", after ``promises``.
    """

    _plots: ClassVar[Plots] = {
        "routing": lambda self: plot_promises(self._confidence, self._right, self._promises)
    }

    def __init__(self, lesson: Lesson, dataset: Dataset, news: Dataset | None = None) -> None:
        super().__init__(lesson, dataset)
        self.past, self.new = sample_parts(dataset, 2000, 2000)
        self._news_name = news.name if news else f"{dataset.name}, in pairs"
        if news:
            self.stories, self.new_stories = sample_parts(news, 1000, 1000)
        else:
            print("No news with several labels here: we join some of the desk's texts in pairs.")
            self.stories, self.new_stories = _paired(self.past), _paired(self.new)

    def promises(self, routings: dict[float, pd.DataFrame]) -> pd.DataFrame:
        """How each target was kept, from ``route`` on ``new``. The figure draws the latest."""
        routed = next(iter(routings.values()))
        self._confidence = routed["confidence"].to_numpy()
        right = routed["predicted"] == self.new["label"]
        self._right = right.to_numpy()
        rows = [
            (100 * target, 100 * each["sure"].mean(), 100 * right[each["sure"]].mean())
            for target, each in routings.items()
        ]
        self._promises = pd.DataFrame(rows, columns=["target", "routed", "accuracy"])
        return self._promises.assign(corpus=self.dataset.name)

    def topic_scores(self, predictions: dict[str, Any]) -> pd.DataFrame:
        """Each system's F1 on ``new_stories``. Means are over the topics that occur in them."""
        truth = self.new_stories["label"]
        marks = MultiLabelBinarizer().fit([*self.stories["label"], *truth])
        wanted = marks.transform(truth)
        occurs = wanted.any(axis=0)
        is_rare = marks.transform(self.stories["label"]).sum(axis=0) < _RARE
        rows = []
        for system, predicted in predictions.items():
            found = marks.transform(predicted)
            f1 = pd.Series(100 * f1_score(wanted, found, average=None, zero_division=0))
            micro = 100 * f1_score(wanted.ravel(), found.ravel())
            means = (f1[occurs & part].mean() for part in (True, ~is_rare, is_rare))
            rows.append((system, micro, *means))
        columns = ["system", "micro_f1", "macro_f1", "common_f1", "rare_f1"]
        return pd.DataFrame(rows, columns=columns).assign(corpus=self._news_name)


def _paired(documents: pd.DataFrame) -> pd.DataFrame:
    """Every third document also gets the text and the label of the one before it."""
    joined = np.arange(len(documents)) % 3 == 2
    body, labels = documents["body"], documents["label"].tolist()
    return documents.assign(
        body=body.mask(joined, body + "\n\n" + body.shift(fill_value="")),
        label=[sorted(set(labels[row - int(two) : row + 1])) for row, two in enumerate(joined)],
    )
