import pytest

from loader.errors import UsageError
from loader.textfile import read_text


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_every_way_of_saving_gives_the_same_text(tmp_path, encoding, newline):
    text = "class Hostería {\n  // “preço” e informações, €\n};\n"
    (tmp_path / "a b.ODL").write_text(text, encoding=encoding, newline=newline)
    assert read_text(tmp_path / "a b.ODL", UsageError) == text


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Hostería", "cp1252"), ("Сбербанк", "cp1251"), ("Łódź", "cp1250"), ("中国银行", "gbk"), ("São", "mac_roman")],
)
def test_a_code_page_is_refused_at_its_first_letter(tmp_path, text, encoding, newline):
    (tmp_path / "file").write_text(f"source\n\n{text}\n", encoding=encoding, newline=newline)
    with pytest.raises(UsageError, match="file:3: this line is not UTF-8; save it as UTF-8"):
        read_text(tmp_path / "file", UsageError)


@pytest.mark.parametrize(
    ("data", "says"),
    [(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"), (b"a\0b\0", "no byte-order mark"), (b"\xff\xfea\0b", "not UTF-16")],
)
def test_what_is_no_text_raises_the_given_error(tmp_path, data, says):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(UsageError, match=says):
        read_text(tmp_path / "file", UsageError)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(UsageError, match="absent: there is no such file"):
        read_text(tmp_path / "absent", UsageError)
    with pytest.raises(UsageError, match="folder"):
        read_text(tmp_path, UsageError)
