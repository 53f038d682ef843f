"""How a lesson reads its documents: their columns, what is blanked, and what counts as a term."""

from dataclasses import asdict, dataclass
from typing import Any, Self

from sentweight.study.course.parameters import column_name
from sentweight.study.course.word_lists import keeps_own_stop_words, read_words, typed_words
from sentweight.text.settings import PAPER_PARTS, TermSettings, term_settings

COLUMN_PARAMETERS = {role: f"{role}_column" for role in ("title", "body", "label", "evidence")}


@dataclass(frozen=True)
class TextSettings:
    """``columns`` has the names that were given, by role."""

    columns: dict[str, str]
    mask: tuple[str, ...]
    terms: TermSettings

    @classmethod
    def read(
        cls,
        *,
        title_column: Any = "",
        body_column: Any = "",
        label_column: Any = "",
        evidence_column: Any = "",
        mask: Any = (),
        parts_of_speech: Any = PAPER_PARTS,
        stop_words: Any = "auto",
        user_words: Any = (),
    ) -> Self:
        """From parameters as people and papermill give them, reading any files of words."""
        given = (title_column, body_column, label_column, evidence_column)
        columns = {
            role: column_name(parameter, value)
            for (role, parameter), value in zip(COLUMN_PARAMETERS.items(), given, strict=True)
        }
        terms = term_settings(
            typed_words("parts_of_speech", parts_of_speech),
            None if keeps_own_stop_words(stop_words) else read_words("stop_words", stop_words),
            read_words("user_words", user_words),
        )
        named = {role: name for role, name in columns.items() if name}
        return cls(named, read_words("mask", mask), terms)

    def record(self) -> dict[str, Any]:
        return {"columns": self.columns, "mask": self.mask, **asdict(self.terms)}
