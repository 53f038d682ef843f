"""Encodings that are clear, unclear or damaged."""

import random
import zipfile

import pytest

SENTENCES = {
    "korean": [
        "배송이 너무 늦어서 환불을 요청합니다",
        "주문한 상품이 아직 도착하지 않았습니다",
        "비밀번호를 잊어버려서 로그인할 수 없어요",
        "카드 결제가 두 번 되었으니 확인해 주세요",
    ],
    "chinese": [
        "我想取消订单请尽快把钱退还给我",
        "包裹到现在还没有送到",
        "忘记了密码所以无法登录账户",
        "信用卡被重复扣款了两次",
    ],
    "russian": [
        "Я хочу отменить заказ и вернуть деньги",
        "Посылка до сих пор не пришла",
        "Не могу войти в свою учётную запись",
        "С моей карты дважды списали оплату",
    ],
}
LABELS = {
    "korean": ["결제", "계정", "배송"],
    "chinese": ["付款", "账户", "物流"],
    "russian": ["оплата", "вход", "доставка"],
}
LEGACY = {"korean": "cp949", "chinese": "gbk", "russian": "cp1251"}
ENGLISH = ["The parcel that I ordered last week has still not come and nobody answers the phone"]


def table(sentences, labels, size=24):
    documents = [
        ("", f"{sentences[row % len(sentences)]} {row}", labels[row % len(labels)])
        for row in range(size)
    ]
    return documents, "text,label\n" + "".join(f"{body},{label}\n" for _, body, label in documents)


def damaged(data, chance):
    """The bytes with one flipped, dropped or inserted, below the header."""
    place = chance.randrange(data.index(b"\n") + 1, len(data))
    flipped = bytes([data[place] ^ 1 << chance.randrange(8)])
    inserted = bytes([chance.randrange(256), data[place]])
    return data[:place] + chance.choice([flipped, b"", inserted]) + data[place + 1 :]


@pytest.mark.parametrize("only_labels", [False, True])
@pytest.mark.parametrize("legacy", [False, True])
@pytest.mark.parametrize("language", SENTENCES)
def test_one_bad_byte_is_an_error_or_spoils_one_row(rows, save, language, legacy, only_labels):
    documents, text = table(ENGLISH if only_labels else SENTENCES[language], LABELS[language])
    data = text.encode(LEGACY[language] if legacy else "utf-8")
    assert rows(save("a.csv", data)) == documents
    chance = random.Random(0)
    for _ in range(40):
        changed = damaged(data, chance)
        try:
            found = rows(save("a.csv", changed))
        except ValueError:
            continue
        assert len(set(documents) - set(found)) <= 1


def test_a_bad_byte_among_accents(rows, save):
    _, text = table(["Die Rückgabe für das Zubehör ist nicht möglich", *ENGLISH], ["a", "b"])
    with pytest.raises(ValueError, match="Line 2 cannot be read as utf-8"):
        rows(save("a.csv", text.encode().replace("ü".encode(), b"\xc3", 1)))


def test_a_guess_without_confidence(rows, save):
    data = "\n".join(["text", *SENTENCES["korean"]]).encode()
    with pytest.raises(ValueError, match="Its encoding is unclear"):
        rows(save("a.csv", data[:20] + data[21:]))


def test_a_cut_character(rows, cases):
    with pytest.raises(ValueError, match="encoding is unclear"):
        rows(cases / "cut_character.csv")
    with pytest.raises(ValueError, match="Line 52 cannot be read as utf-8"):
        rows(cases / "cut_character.csv", encoding="utf-8")


@pytest.mark.parametrize("line_ending", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("name", ["a.csv", "folder/a.txt"])
def test_the_line_of_a_bad_byte(rows, save, tmp_path, name, line_ending):
    save(name, line_ending.join([b"text", *[b"plain words"] * 2000, b"\xff", b"more"]))
    with pytest.raises(ValueError, match="Line 2,002 cannot be read as cp949"):
        rows(tmp_path / name.split("/")[0], encoding="cp949")


def test_korean_labels_in_cp949(rows, cases):
    assert {row[2] for row in rows(cases / "cp949_labels.csv")} == {"결제", "계정", "배송"}


@pytest.mark.parametrize("language", LABELS)
def test_english_does_not_outvote_the_labels(rows, save, language):
    documents, text = table(ENGLISH, LABELS[language])
    assert rows(save("a.csv", text, LEGACY[language])) == documents


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("words", ["it’s late", "£5–£9", "½ price", "“café”", "“I”…", "Größe"])
def test_english_with_one_sign(rows, save, words, encoding):
    documents, text = table([*ENGLISH * 23, f"{ENGLISH[0]} {words}"], ["a", "b"])
    assert rows(save("a.csv", text, encoding)) == documents


def test_a_rare_syllable_after_the_sample(rows, save):
    _, text = table(SENTENCES["korean"], LABELS["korean"], size=6000)
    assert rows(save("a.csv", f"{text}똠방,배송\n", "cp949"))[-1] == ("", "똠방", "배송")


def windows_zip(path, names, encoding):
    """A zip whose names are not marked as UTF-8."""
    stand_ins = {chr(65 + n) * len(name.encode(encoding)): name for n, name in enumerate(names)}
    with zipfile.ZipFile(path, "w") as archive:
        for stand_in in stand_ins:
            archive.writestr(stand_in, "text\nHello")
    data = path.read_bytes()
    for stand_in, name in stand_ins.items():
        data = data.replace(stand_in.encode(), name.encode(encoding))
    path.write_bytes(data)
    return path


def test_a_zip_from_a_german_windows(rows, cases):
    assert {row[2] for row in rows(cases / "windows_german.zip")} == {"Rückgabe", "Zubehör"}


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        ("cp850", ["Envío", "Facturación"]),
        ("cp850", ["Qualité", "Réclamation"]),
        ("cp852", ["Płatność", "Wysyłka"]),
        ("cp866", ["Возврат", "Доставка"]),
        ("gbk", ["物流", "退款"]),
    ],
)
def test_folder_names_in_a_zip(rows, tmp_path, encoding, labels):
    path = windows_zip(tmp_path / "a.zip", [f"{label}/1.txt" for label in labels], encoding)
    assert [row[2] for row in rows(path)] == labels


def test_unclear_names_matter_only_as_labels(rows, tmp_path):
    with pytest.raises(ValueError, match="folders' names is unclear"):
        rows(windows_zip(tmp_path / "a.zip", ["\x81\x81\xff/1.txt", "b/1.txt"], "latin-1"))
    assert rows(windows_zip(tmp_path / "b.zip", ["\x81\x81\xff.csv"], "latin-1")) == [("", "Hello")]
