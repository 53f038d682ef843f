"""From scores to probabilities and decisions. No code outside asks which head it has."""

from typing import Any

from sentweight._label_sets import label_form
from sentweight.categorizer.heads.base import Head
from sentweight.categorizer.heads.one_label import OneLabel
from sentweight.categorizer.heads.several_labels import SeveralLabels

HEADS: dict[str, type[Head]] = {head.name: head for head in (OneLabel, SeveralLabels)}


def head_for(y: Any) -> type[Head]:
    """The kind of head that suits these labels."""
    return OneLabel if label_form(y) is None else SeveralLabels
