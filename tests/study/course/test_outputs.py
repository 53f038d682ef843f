"""What a lesson writes for a paper: figures, tables for Excel, and LaTeX."""

import shutil
import subprocess
from codecs import BOM_UTF8
from unicodedata import normalize

import matplotlib
import pandas as pd
import pypdf
import pytest
import seaborn as sns
from bs4 import BeautifulSoup
from matplotlib import pyplot
from matplotlib.colors import to_hex

import sentweight as sw
from sentweight.io.writing.results import read_result
from sentweight.study import COLOURS, Audit, Classifiers, Lesson, Similarities, gloss
from sentweight.study.figures.latex_tables import classifiers_by_category

SCORES = pd.DataFrame(
    {"범주": ["교육", "$5 and $10"] * 2, "system": ["basis"] * 2 + ["proposed"] * 2, "f1": range(4)}
)
BARS = {"x": "범주", "y": "f1", "hue": "system", "palette": COLOURS, "errorbar": None}
DRAWINGS = {
    "axes": lambda: sns.barplot(SCORES, **BARS),
    "grid": lambda: sns.catplot(SCORES, kind="bar", **BARS),
    "heat map": lambda: sns.heatmap(SCORES.pivot_table("f1", "범주", "system")),
}
NAMES = ["[a] R&D_5% #1", r"*$x^2$ \bad ~{}", "보건복지", "comp.sys.ibm.pc.hardware.and.much.more"]


@pytest.fixture
def lesson(tmp_path):
    with matplotlib.rc_context():
        yield Lesson("06", corpus="samples", output_dir=tmp_path)


def page(lesson, name):
    return pypdf.PdfReader(lesson.output_dir / f"figures/06_{name}.pdf").pages[0]


@pytest.mark.parametrize("drawing", DRAWINGS)
@pytest.mark.parametrize("theme", [lambda: None, sns.set_theme, matplotlib.rcdefaults])
def test_a_readers_drawing_becomes_vectors_with_its_text(lesson, drawing, theme, caplog):
    theme()
    lesson.show("mine", DRAWINGS[drawing]())

    drawn = page(lesson, "mine")
    fonts = [font.get_object() for font in drawn["/Resources"]["/Font"].values()]
    assert {font["/BaseFont"].split("+")[1] for font in fonts} == {"DejaVuSans", "NanumGothic"}
    assert all("/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"] for font in fonts)
    assert "교육" in drawn.extract_text()
    assert "$5 and $10" in drawn.extract_text()
    assert len(drawn.images) == 0
    assert to_hex(lesson.figures["mine"].axes[0].get_facecolor()) == "#ffffff"
    assert pyplot.get_fignums() == []  # a notebook would show any that is still open
    assert [record for record in caplog.records if record.levelname == "WARNING"] == []


def test_the_same_drawing_is_the_same_file(lesson, monkeypatch):
    for name, now in (("first", "0"), ("second", "86400")):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", now)
        lesson.show(name, DRAWINGS["axes"]())
    first, second = sorted(lesson.output_dir.glob("figures/*.pdf"))
    assert first.read_bytes() == second.read_bytes()


def test_an_edited_figure_is_saved_again_with_its_edits_and_one_note(lesson):
    lesson.load("20news")
    lesson.show("mine", DRAWINGS["axes"]())
    [axes] = lesson.figures["mine"].axes
    axes.set(title="Edited", facecolor="#ffff00", yscale="log")
    lesson.show("mine", lesson.figures["mine"])

    text = page(lesson, "mine").extract_text()
    assert (text.count("Edited"), text.count("Model-written")) == (1, 1)
    assert "mathdefault" not in text
    assert to_hex(axes.get_facecolor()) == "#ffff00"


def test_what_is_no_figure_is_refused(lesson):
    with pytest.raises(TypeError, match="not a DataFrame"):
        lesson.show("mine", SCORES)


def test_a_table_with_hangul_has_the_mark_that_excel_needs(lesson):
    table = SCORES.rename(columns={"범주": "범주, 이름"})
    lesson.save("scores", table)
    path = lesson.output_dir / "results/06_scores.csv"
    assert path.read_bytes().startswith(BOM_UTF8)
    pd.testing.assert_frame_equal(pd.read_csv(path), table)
    pd.testing.assert_frame_equal(read_result(path), table)


@pytest.fixture(scope="module")
def classifiers(tmp_path_factory):
    lesson = Lesson("06", corpus="samples", output_dir=tmp_path_factory.mktemp("paper"))
    documents = sw.load_corpus("sample-en")
    names = dict(zip(documents["label"].unique(), NAMES, strict=True))
    dataset = lesson.adopt("my_corpus #2", documents.assign(label=documents["label"].map(names)))
    classifiers = Classifiers(lesson, dataset)
    classifiers.save_latex()
    Similarities(lesson, dataset).save_latex()
    return classifiers


def cells(classifiers, file, heading):
    lines = (classifiers.lesson.output_dir / "results" / file).read_text("utf-8").splitlines()
    [line] = [line for line in lines if line.startswith(f"{heading} &")]
    return line.removesuffix(r" \\").split(" & ")[1:]


def test_lesson_6s_table_has_its_scores_and_lesson_10s_intervals(classifiers):
    shown = classifiers.table(classifiers.dataset)
    for heading, name in (("보건복지", "보건복지"), ("Micro-avg", "Micro-F1")):
        written = cells(classifiers, "06_comparison_en.tex", heading)
        assert list(map(float, written)) == shown.loc[name].tolist()

    audited = Audit(classifiers.lesson, classifiers.dataset).main
    assert cells(classifiers, "06_comparison_en.tex", r"95\% interval") == [
        rf"\multicolumn{{2}}{{c}}{{[${gain.low:+z.1f}$, ${gain.high:+z.1f}$]}}"
        for gain in audited.itertuples()
    ]


def test_lesson_8s_tables_have_its_scores_and_gains(classifiers):
    hadi = Similarities(classifiers.lesson, classifiers.dataset)
    plain = hadi.category_f1.query("system == 'basis' and not unit_length")
    f1 = plain.query("category == '보건복지' and similarity == 'jaccard' and weighting == 'widf'")
    assert cells(classifiers, "06_measures.tex", "보건복지")[3] == f"{f1['f1'].mean():.1f}"

    gain = hadi.gains.iloc[-1]
    assert cells(classifiers, "06_sentence_gains.tex", gain.comparison)[:4] == [
        f"{gain.basis:.1f}",
        f"{gain.proposed:.1f}",
        f"${gain.gain:+z.1f}$",
        f"[${gain.low:+z.1f}$, ${gain.high:+z.1f}$]",
    ]


@pytest.mark.skipif(not shutil.which("xelatex"), reason="needs XeLaTeX, with kotex")
def test_the_tables_compile_and_fit_a4_with_any_names(classifiers):
    folder = classifiers.lesson.output_dir / "results"
    f1 = classifiers.category_f1.query("category == '보건복지'")
    many = pd.concat(
        f1.assign(category=normalize("NFD", f"과학기술정보통신부 {n}")) for n in range(90)
    )
    latex = classifiers_by_category(
        classifiers.dataset, many, classifiers.fold_scores, classifiers.gains
    )
    (folder / "06_many.tex").write_text(latex, "utf-8")
    inputs = "".join(rf"\input{{{path.name}}}" for path in sorted(folder.glob("06_*.tex")))
    (folder / "paper.tex").write_text(
        r"\documentclass[a4paper]{article}\usepackage{array,booktabs,longtable,kotex}"
        rf"\begin{{document}}{inputs}\end{{document}}"
    )

    command = ["xelatex", "-interaction=nonstopmode", "paper.tex"]
    log = subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
    assert b"Overfull" not in log
    assert b"too large" not in log
    pages = pypdf.PdfReader(folder / "paper.pdf").pages
    text = "".join("".join(each.extract_text() for each in pages).split())
    for name in (*NAMES, "my_corpus #2", "과학기술정보통신부 89"):
        assert name.replace(" ", "") in text


def test_a_shown_table_has_its_caption_and_glosses_and_names_stay_text(classifiers, monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda data, raw: shown.append(data))
    table = pd.DataFrame({"<u>": [1.26, None, 3], "b": "<s>"}, ["<b>x</b>", "보건복지", 7])
    classifiers.show_table(table, "F1 on <i>.csv")

    html = BeautifulSoup(shown[0]["text/html"], "html.parser").table
    assert html.caption.text == "F1 on <i>.csv"
    assert [[cell.text.strip() for cell in row(["th", "td"])] for row in html("tr")] == [
        ["", "<u>", "b"],
        ["<b>x</b>", "1.3", "<s>"],
        [gloss("보건복지"), "", "<s>"],
        ["7", "3.0", "<s>"],
    ]
