"""How good a model the first 100 rows of a `sentweight suggest` sheet make, on training parts."""

import pandas as pd
from suggest import NEWSGROUPS

import sentweight as sw
from sentweight.categorizer.first_labels import first_to_label

POOLS = {"banking77": 3000, "20news-bydate": 1500}


def main() -> None:
    results = []
    for corpus, size in POOLS.items():
        train = sw.load_corpus(corpus).query("split == 'train'")
        names = [NEWSGROUPS.get(label, label) for label in sorted(train["label"].unique())]
        for seed in range(3):
            sample = train.sample(size + 1000, random_state=seed)
            pool, held_out = sample[:size], sample[size:]
            order = first_to_label(pool, sw.suggest_labels(pool, names))
            for name, rows in {"Random": pool[:100], "suggest": pool.iloc[order[:100]]}.items():
                model = sw.TextCategorizer().fit(rows, rows["label"])
                accuracy = 100 * model.score(held_out, held_out["label"])
                results.append((corpus, name, accuracy, len(model.classes_)))
    table = pd.DataFrame(results, columns=["Corpus", "Order", "Accuracy", "Categories"])
    print(table.groupby(["Corpus", "Order"]).mean().round(1))


if __name__ == "__main__":
    main()
