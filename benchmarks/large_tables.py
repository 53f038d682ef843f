"""Tables of many categories and of many documents, made from the corpora's training parts."""

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

import sentweight as sw
from sentweight.reports.baselines import joined_text


def _shuffled_training_part(corpus: str) -> pd.DataFrame:
    table = sw.load_corpus(corpus).query("split == 'train'").drop(columns="split")
    return table.sample(frac=1, random_state=0, ignore_index=True)


def _posts() -> pd.DataFrame:
    return _shuffled_training_part("20news-bydate")


def two_hundred_categories() -> list[tuple[pd.DataFrame, pd.DataFrame]]:
    """Each newsgroup in ten clusters, with each quarter of the posts held out in turn."""
    posts = _posts()
    for name, group in posts.groupby("label"):
        vectors = TfidfVectorizer(min_df=3, stop_words="english").fit_transform(joined_text(group))
        vectors = normalize(TruncatedSVD(30, random_state=0).fit_transform(vectors))
        clusters = KMeans(10, n_init=1, random_state=0).fit_predict(vectors)
        posts.loc[group.index, "label"] = [f"{name} {cluster}" for cluster in clusters]
    return _four_folds(posts)


def intents(parts: int) -> list[tuple[pd.DataFrame, pd.DataFrame]]:
    """Banking77's training part, with each category in so many clusters, in the same way."""
    requests = _shuffled_training_part("banking77")
    for name, group in requests.groupby("label"):
        vectors = TfidfVectorizer().fit_transform(group["body"])
        clusters = KMeans(parts, n_init=1, random_state=0).fit_predict(vectors)
        requests.loc[group.index, "label"] = [f"{name} {cluster}" for cluster in clusters]
    return _four_folds(requests)


def _four_folds(table: pd.DataFrame) -> list[tuple[pd.DataFrame, pd.DataFrame]]:
    quarter = table.index * 4 // len(table)
    return [(table[quarter != held], table[quarter == held]) for held in range(4)]


def two_thousand_categories() -> tuple[pd.DataFrame, pd.DataFrame]:
    """The 2,000 longest posts are the categories: five passages of each to learn, one to test."""
    bodies = sorted((body.split() for body in _posts()["body"]), key=len)[-2000:]
    random, rows = np.random.default_rng(0), []
    for label, words in enumerate(bodies):
        size = min(len(words) // 6, 150)
        starts = size * random.permutation(6)
        rows += [("", " ".join(words[start : start + size]), label) for start in starts]
    table = pd.DataFrame(rows, columns=["title", "body", "label"])
    return table[table.index % 6 > 0], table[::6]


def many_documents(count: int) -> pd.DataFrame:
    """Each joins the first half of a post to the second half of another of its newsgroup."""
    random, tables = np.random.default_rng(0), []
    for label, group in _posts().groupby("label"):
        titles, bodies, rows = group["title"].tolist(), group["body"].tolist(), []
        for a, b in random.integers(len(group), size=(count // 20, 2)):
            body = bodies[a][: len(bodies[a]) // 2] + bodies[b][len(bodies[b]) // 2 :]
            rows.append((f"{titles[a]} {len(tables) * (count // 20) + len(rows)}", body, label))
        tables.append(pd.DataFrame(rows, columns=["title", "body", "label"]))
    return pd.concat(tables, ignore_index=True)
