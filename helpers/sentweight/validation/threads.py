"""Documents that are not independent: the posts of a thread, and the copies of a text.

One rule ties them. Documents that share a wording or a subject are tied, unless it recurs so often
that new documents will have it too, as with "Did not answer" or "Question". That is so if more than
a few dozen documents have it, or nearly all of a category.
"""

import re
from collections.abc import Hashable, Iterable

import numpy as np

from sentweight.text import AnalysedCorpus, Documents
from sentweight.text.corpus import number_keys
from sentweight.validation.wording import (
    NO_WORDS,
    letter_fingerprints,
    linked_groups,
    near_copies,
    word_fingerprints,
)

_REPLY = re.compile(
    r"^(?:(?:re|fwd?|aw|wg|sv|답장|회신|전달|回复|转发)(?:\^\d+|\[\d+\]|\(\d+\))? ?[:：] ?)+"
)
_OFTEN = 20  # documents; each group's own limit is from this to twice this
_LONGEST_THREAD = 0.1  # of all documents: so many replies count as _OFTEN
_NEARLY_ALL = 0.75  # of a category
_FEWEST_STOCK_COPIES = 5  # a category of fewer copies is one document that was entered again
_GROUP_SIZES = (2, 4, 8, 16, np.inf)
_TELLING_BODY = 100  # characters; a shorter one, such as "See the title", makes no duplicate


def find_threads(words: AnalysedCorpus, categories: np.ndarray) -> np.ndarray:
    """One number for documents that are tied. ``words`` comes from ``analyse_words``."""
    titles, bodies = word_fingerprints(words)
    title_letters, body_letters = letter_fingerprints(words)
    texts = _whole(titles, bodies)
    # A table that holds every row several times is judged as if it held each once.
    repeats = np.gcd.reduce(np.unique(texts, return_counts=True)[1])

    def unless_stock(groups: np.ndarray, counts_as: np.ndarray | None = None) -> np.ndarray:
        is_stock = np.bincount(groups, counts_as).round(6) > repeats * _limits(groups, texts)
        return _untied(groups, is_stock[groups])

    # What documents can share: their words, the same but for numbers, most phrases, a subject.
    copies = joined(unless_stock(_equal(texts)), unless_stock(_equal(bodies)))
    reply_weights = _reply_weights(words.documents.titles, len(words) / repeats)
    likenesses = [
        unless_stock(_equal(_whole(title_letters, body_letters))),
        unless_stock(_equal(body_letters)),
        unless_stock(near_copies(words, _equal(bodies), _OFTEN)),
        unless_stock(group_numbers(map(subject, words.documents.titles)), reply_weights),
    ]

    # A group, or a chain of groups, that is nearly all of a category is that category's template.
    # Copies are tied first and the largest groups last, so a template keeps its closest ties.
    threads = _untied(copies, _fills_category(copies, categories, repeats * _FEWEST_STOCK_COPIES))
    for size in _GROUP_SIZES:
        small = [_untied(each, np.bincount(each)[each] > repeats * size) for each in likenesses]
        wider = joined(threads, *small)
        is_template = _fills_category(wider, categories, 2 * repeats)
        threads = np.where(is_template, wider.max() + 1 + threads, wider)
    return number_keys(threads.tolist())[0]


def subject(title: str, reply: re.Pattern[str] = _REPLY) -> str:
    """A title without its "Re:", its case or its spacing.

    >>> subject("Fwd: RE:  Engine noise")
    'engine noise'
    """
    return reply.sub("", _plain(title))


def copy_numbers(documents: Documents) -> np.ndarray:
    """One number for what a report counts as duplicates: equal documents, or equal long bodies."""
    texts = zip(map(_plain, documents.titles), map(_plain, documents.bodies), strict=True)
    keys = (body if len(body) >= _TELLING_BODY else (title, body) for title, body in texts)
    return number_keys(map(hash, keys))[0]  # so as not to hold every text a second time


def group_numbers(keys: Iterable[Hashable]) -> np.ndarray:
    """One number for equal keys; an empty key ties nothing.

    >>> group_numbers(["a", "", "a", ""]).tolist()
    [0, 1, 0, 2]
    """
    return number_keys((row,) if key == "" else key for row, key in enumerate(keys))[0]


def joined(*groupings: np.ndarray) -> np.ndarray:
    """The groups that arise when documents are tied by any of the groupings.

    >>> joined(np.array([0, 0, 1, 2]), np.array([0, 1, 1, 2])).tolist()
    [0, 0, 0, 1]
    """
    firsts = [np.unique(each, return_index=True, return_inverse=True)[1:] for each in groupings]
    size = len(groupings[0])
    ends = np.concatenate([first[inverse] for first, inverse in firsts])
    return linked_groups(np.tile(np.arange(size), len(groupings)), ends, size)


def _reply_weights(titles: np.ndarray, n_documents: float) -> np.ndarray:
    """What each title counts as. A reply carries a thread on, and is less of a sign of stock."""
    is_reply = [bool(_REPLY.match(_plain(title))) for title in titles]
    longest_thread = max(_OFTEN, _LONGEST_THREAD * n_documents)
    return np.where(is_reply, _OFTEN / longest_thread, 1.0)


def _limits(groups: np.ndarray, texts: np.ndarray) -> np.ndarray:
    """How often each group may recur and still be tied.

    With one limit for all, a file whose titles recur 21 times rather than 20 would be judged
    quite differently. So each group draws its own, by the least fingerprint of its texts.
    """
    least = np.full(groups.max() + 1, texts.max())
    np.minimum.at(least, groups, texts)
    return _OFTEN + least % (_OFTEN + 1)


def _fills_category(groups: np.ndarray, categories: np.ndarray, fewest: int) -> np.ndarray:
    """Whether each document's group holds nearly all of some category, and ``fewest`` of it."""
    pairs = groups.astype(np.int64) * (categories.max() + 1) + categories
    _, pair_of, sizes = np.unique(pairs, return_inverse=True, return_counts=True)
    in_group, in_category = sizes[pair_of], np.bincount(categories)[categories]
    fills = (in_group > _NEARLY_ALL * in_category) & (in_group >= fewest)
    return np.isin(groups, groups[fills])


def _whole(titles: np.ndarray, bodies: np.ndarray) -> np.ndarray:
    """The fingerprints of documents, from those of their parts."""
    return 3 * titles + bodies


def _equal(fingerprints: np.ndarray) -> np.ndarray:
    """One number for equal fingerprints; a text with no words ties nothing."""
    groups = np.unique(fingerprints, return_inverse=True)[1]
    return _untied(groups, fingerprints == NO_WORDS)


def _untied(groups: np.ndarray, is_alone: np.ndarray) -> np.ndarray:
    """The same groups, but with a number of its own for each document that is alone."""
    return np.where(is_alone, groups.max() + 1 + np.arange(len(groups)), groups)


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())
