"""What the notebooks share: their setting, their running examples and their exercise checks."""

from sentweight.course.examples import ENGLISH_POST, KOREAN_POST, toy_analyzer, toy_documents
from sentweight.course.exercises import check
from sentweight.course.lesson import Lesson

__all__ = ["ENGLISH_POST", "KOREAN_POST", "Lesson", "check", "toy_analyzer", "toy_documents"]
