"""The assignments: our solutions pass, wrong ones do not, and a handout gives nothing away."""

import ast
import re
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import nbformat
import numpy as np
import pytest

import sentweight as sw
from sentweight import study
from sentweight.study.batch.execution import execute
from sentweight.study.batch.notebooks import find_notebooks, has_tag, read_notebook
from tools.cleaning import output_faults
from tools.handout import write_handout

FOLDER = Path(__file__).parents[1] / "notebooks" / "assignments"
PATHS = {path.name[:2]: path for path in sorted(FOLDER.glob("*.ipynb"))}
TRIPLE = ["exercise", "solution", "check"]

# For each check, what a student might write in place of a piece of our solution.
MISTAKES = {
    "a1-chi-square": [("denominator == 0", "False"), ("(a + b + c + d) * ", "")],
    "a1-term-chi-squares": [
        ("occurrences[term] >= 2", "with_term[term] >= 2"),
        ("with_term.update(set(terms))", "with_term.update(terms)"),
        ("max(", "sum("),
        ("for category in sizes", "for category in sizes if with_term_in[term, category]"),
        ("for sentence in document", "for sentence in document[1:]"),
    ],
    "a1-select-features": [
        ("(-chi2[term], term)", "-chi2[term]"),
        ("(-chi2[term], term)", "(chi2[term], term), reverse=True"),
    ],
    "a1-inverse-frequencies": [
        ("np.log(", "np.log2("),
        ("{term for sentence in document for term in sentence}", "sum(document, [])"),
    ],
    "a1-title-similarity": [
        ("max(values)", "values[0]"),
        ("max(values)", "max(values[1:])"),
        ("Counter(document[0])", "Counter(set(document[0]))"),
        ("in sentence)", "in set(sentence))"),
        (" if largest else 0.0", ""),
    ],
    "a1-centrality": [("in sentence if", "in set(sentence) if"), ("idf[term] * ", "")],
    "a1-weighted-frequencies": [
        ("1 + k1", "k1"),
        ("wtf.get(term, 0) + score", "score"),
        ("if term in chi2", "if term in idf"),
        ("similarity(document)", "similarity([[t for t in s if t in chi2] for s in document])"),
    ],
    "a1-index-document": [
        ("np.linalg.norm(", "sum("),
        ("weights.values()", "wtf.values()"),
        (" if length else 0.0", ""),
    ],
    "a2-entropy": [("np.log2", "np.log"), ("sizes[sizes > 0]", "sizes")],
    "a2-information-gain": [
        (" + (1 - share) * entropy(sizes - with_term)", ""),
        ("with_term.sum() / sizes.sum()", "0.5"),
    ],
    "a2-select-by-gain": [
        ('np.argsort(-gains, kind="stable")', 'np.argsort(gains, kind="stable")[::-1]'),
        ("np.sort(", "("),
    ],
    "a2-bm25-idf": [("(training_counts > 0)", "training_counts"), ("1 + ", "")],
    "a2-saturate": [
        (", keepdims=True", ""),
        ("/ average_length", "/ lengths.mean()"),
        (" * (k + 1)", ""),
    ],
    "a2-bm25-vectors": [
        ("training_counts.sum", "counts.sum"),
        ("bm25_idf(training_counts)", "bm25_idf(counts)"),
        ("normalize(", "("),
    ],
    "a3-novelty": [
        ("setdefault(document,", "setdefault(0,"),
        ("/ len(distinct)", "/ len(terms)"),
        ("earlier.update(distinct)", "seen[document] = distinct"),
    ],
    "a3-shuffle-within": [
        ("return shuffled", "return random.permutation(values)"),
        ("default_rng(seed)", "default_rng()"),
        ("default_rng(seed)", "default_rng(0)"),
        ("values.copy()", "values"),
        ("random.permutation", "np.random.default_rng(seed).permutation"),
    ],
    "a3-validate": [
        ("inputs[learn], labels[learn]", "inputs, labels"),
        ("in folds]", "in folds[-1:]]"),
        ("100 * ", ""),
    ],
    "a3-verdict": [("p < 0.05 and low", "low"), ("low > 0", "low >= 0"), ("< worthwhile", "< 1")],
    "a3-my-measure": [
        ("return asks", 'return sentences["end"] / sentences["end"].max()  #'),
        ("return asks", 'return np.log(sentences["terms"].str.len())  #'),
        ("return asks", "return asks[asks]  #"),
        ("return asks", "return asks.shift(1, fill_value=False)  #"),
    ],
}


def code_cells(path):
    return [cell for cell in read_notebook(path).cells if cell.cell_type == "code"]


def exercises(number):
    """The stub, the solution and the check, by the check's name."""
    cells = [cell for cell in code_cells(PATHS[number]) if has_tag(cell, *TRIPLE)]
    triples = zip(cells[::3], cells[1::3], cells[2::3], strict=True)
    return {triple[2].metadata.tags[1].removeprefix("check:"): triple for triple in triples}


def printed(source, variables):
    with redirect_stdout(StringIO()) as stream:
        exec(source, variables)
    return stream.getvalue()


@pytest.fixture(scope="module")
def handouts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handout")
    write_handout(folder)
    return {number: folder / "assignments" / path.name for number, path in PATHS.items()}


@pytest.fixture(scope="module", params=PATHS)
def solved(request, handouts, tmp_path_factory):
    """A handout run on the samples with our solutions: its number, variables and printed text."""
    solutions = (solution for _, solution, _ in exercises(request.param).values())
    folder = tmp_path_factory.mktemp("run")
    variables, text = {}, ""
    for cell in code_cells(handouts[request.param]):
        text += printed(cell.source, variables)
        if has_tag(cell, "parameters"):
            variables.update(corpus="samples", output_dir=folder, design_is_fixed=True)
        if has_tag(cell, "exercise"):
            exec(next(solutions).source, variables)
    return request.param, variables, text


@pytest.mark.parametrize("number", ["A1", "A2", "A3"])
def test_form(number):
    nbformat.validate(read_notebook(PATHS[number]))
    cells = code_cells(PATHS[number])
    assert sum(has_tag(cell, "parameters") for cell in cells) == 1
    assert not any(cell.outputs or cell.execution_count for cell in cells)
    tags = [tag for cell in cells for tag in TRIPLE if has_tag(cell, tag)]
    assert tags == TRIPLE * len(exercises(number))

    for node in ast.walk(ast.parse("\n".join(cell.source for cell in cells))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("sentweight"):
            assert node.module == "sentweight.study"
            assert {each.name for each in node.names} <= set(study.__all__)


def test_the_solutions_pass_every_check_and_run_on_a_corpus(solved):
    number, variables, text = solved
    assert text.count("Correct.") == len(exercises(number))
    assert not re.search("Not yet|Not answered", text)

    if number == "A1":
        assert "Your vectors are the package's." in text
    if number == "A2":
        dataset = variables["dataset"]
        ours = variables["four_systems"](50)["χ², TF-IDF"][:-1]
        papers = sw.paper_pipeline("svm", "basis", n_features=50)[:-1]
        vectors = [each.fit_transform(dataset.corpus, dataset.labels) for each in (ours, papers)]
        np.testing.assert_allclose(vectors[0], vectors[1].toarray(), atol=1e-6)
        assert len(variables["result"].gains) == 3
    if number == "A3":
        points, low, high = variables["result"].against("basis").gains.loc["mine"][:3]
        shown = re.search(r"Against basis: (\S+) points \((\S+) to (\S+)\)", text).groups()
        assert list(map(float, shown)) == pytest.approx([points, low, high], abs=0.01)


def test_the_examples_give_what_they_say(solved, capsys):
    number, variables, _ = solved
    stubs = "\n".join(stub.source for stub, _, _ in exercises(number).values())
    examples = re.findall(r"(?m)^(\w.*?)\s+# gives (.*)", stubs)
    assert len(examples) == stubs.count("# gives") > 0
    for call, value in examples:
        study.check(eval(call, variables), ast.literal_eval(value))
        assert capsys.readouterr().out == "Correct.\n", call


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_every_check_catches_wrong_solutions(solved, monkeypatch):
    monkeypatch.delenv("SENTWEIGHT_STRICT_CHECKS", raising=False)
    number, variables, _ = solved
    for name, (_, solution, check) in exercises(number).items():
        for right, wrong in MISTAKES[name]:
            assert right in solution.source
            student = dict(variables)
            exec(solution.source.replace(right, wrong), student)
            assert printed(check.source, student).startswith("Not yet"), (name, right, wrong)


@pytest.mark.parametrize("number", PATHS)
def test_an_untouched_handout_runs_through_and_gives_no_hint(number, handouts, tmp_path):
    [handout] = find_notebooks([str(handouts[number])])
    executed = read_notebook(execute(handout, {"corpus": "samples"}, tmp_path, strict=False))

    assert list(output_faults(executed)) == []
    assert not any(has_tag(cell, "solution") for cell in executed.cells)
    checks = [cell for cell in executed.cells if has_tag(cell, "check")]
    assert len(checks) == len(exercises(number))
    last = [cell for cell in executed.cells if cell.cell_type == "code"][-1]
    for cell in [*checks, last]:
        assert "".join(output.text for output in cell.outputs) == "Not answered yet.\n"
