import pytest

from loader.errors import UsageError
from loader.textfile import read_text


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_every_way_of_saving_gives_the_same_text(tmp_path, encoding, newline):
    text = "class Hostería {\n  // “preço” e informações, €\n};\n"
    (tmp_path / "a b.ODL").write_text(text, encoding=encoding, newline=newline)
    assert read_text(tmp_path / "a b.ODL", UsageError) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('<?xml version="1.0" encoding="ISO-8859-2"?><a>Łódź</a>', "iso-8859-2"),
        ('<?xml version="1.0" encoding="UTF-16"?><a>Łódź</a>', "utf-8"),
        ("// 这是酒店的名称、地址和联系电话，每个城市都有很多酒店。\nclass 酒店 {};", "gbk"),
        ("", "utf-8"),
    ],
)
def test_other_encodings(tmp_path, text, encoding):
    (tmp_path / "file").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "file", UsageError) == text


@pytest.mark.parametrize(
    ("data", "says"),
    [(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"), (b"\0" * 64, "binary"), (b"\xff\xfea\0b", "save it again")],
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
