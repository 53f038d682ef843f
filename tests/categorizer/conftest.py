"""A model of each language, fitted to its sample."""

import pytest

import sentweight as sw


@pytest.fixture(scope="session", params=["en", "ko"])
def sample(request):
    return sw.load_corpus(f"sample-{request.param}")


@pytest.fixture(scope="session")
def fitted(sample):
    return sw.TextCategorizer().fit(sample, sample["label"])
