"""Files of earlier formats, converted as they are loaded. Nothing else knows of those formats."""

from typing import Any

import numpy as np

from sentweight.categorizer.storage.archive import Archive
from sentweight.categorizer.storage.checks import require
from sentweight.text.scripts import Script


def upgraded(header: dict[str, Any], archive: Archive) -> tuple[dict[str, Any], Archive]:
    """The header and arrays that the current format would have for this model."""
    version = header["version"]
    if version == 1:
        header = _from_format_1(header)
        archive = _Format1Archive(archive._file)
    if version <= 2:
        header = _from_format_2(header)
    return header, archive


class _Format1Archive(Archive):
    def array(self, name: str, *shape: int) -> np.ndarray:
        array = super().array(name, *shape)
        # A key's family had two bits, where it now has three.
        return array >> np.uint64(1) if name == "keys.u64" else array


def _from_format_1(header: dict[str, Any]) -> dict[str, Any]:
    absent = ("encoder", "label_form", "odds", "routing", "top_terms", "documents")
    return header | {
        **dict.fromkeys(absent),
        "fields": [],
        "columns": {},
        "used_unlabelled": False,
        "piece_lengths": dict.fromkeys(Script.__members__, header["piece_lengths"]),
        "pieces_alone": [],
        "family_lengths": [*header["family_lengths"], 0, 0],
        "family_paddings": [*header["family_paddings"], 0, 0],
        "blank_scores": header["intercepts"],
    }


def _from_format_2(header: dict[str, Any]) -> dict[str, Any]:
    if header["odds"] is None:
        head = {"name": "one label", "sharpness": header["sharpness"]}
    else:
        head = {"name": "several labels", "form": header["label_form"], **header["odds"]}
        head |= {"seen_sets": None, "rules": None}
    if header["encoder"] is not None:
        header = header | {"encoder": header["encoder"] | {"window": None}, "window_unit": "bytes"}
    weighting = header["sentence_weighting"]
    require(weighting["reach"] == 50, "no valid reach")  # all that was ever written
    return header | {
        "head": head,
        "measure_weights": {
            "title": weighting["title"],
            "body": 1,
            "opening": weighting["opening"],
            "sim": weighting["similarity"],
        },
        "own_measures": {},
        "evidence_terms": None,
        "settings": {
            "class_weight": None,
            "sentence_weights": "learned",
            "evidence": None,
            "measure_weights": {},
        },
    }
