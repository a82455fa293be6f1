import codecs

import pytest

from loader.errors import SourceError, UsageError
from loader.page.decoding import check_encoding, decode

SPANISH = "<p>El Ñandú, Peñón Azul</p>"
RUSSIAN = "<p>Гостиница находится в самом центре города, рядом с вокзалом и большим парком</p>"
JAPANESE = "<p>ホテルは駅の近くにあります。お問い合わせはこちらまでお願いいたします。</p>"


@pytest.mark.parametrize(
    ("content", "options", "encoding", "basis"),
    [
        (SPANISH.encode("cp1252"), {"forced": "latin1", "http": "utf-8"}, "windows-1252", "--encoding"),
        (codecs.BOM_UTF16_BE + SPANISH.encode("utf-16-be"), {"forced": "utf-16"}, "utf-16be", "--encoding"),
        (SPANISH.encode("utf-8-sig"), {"http": "iso-8859-1"}, "utf-8", "its byte-order mark"),
        (SPANISH.encode("utf-32"), {}, "utf-32-le", "its byte-order mark"),
        (b"<meta charset=gbk>" + SPANISH.encode(), {"http": "UTF-8"}, "utf-8", "the HTTP header"),
        (
            SPANISH.encode("mac-roman") + b" " * 9000 + b"<META CHARSET='macintosh'>",
            {},
            "macintosh",
            "the page's label",
        ),
        (
            b'<?xml version="1.0" encoding="ISO-8859-15"?>' + SPANISH.encode("latin9"),
            {},
            "iso-8859-15",
            "the page's label",
        ),
        (b"<meta charset=utf-16>" + SPANISH.encode(), {}, "utf-8", "the page's label"),
        (
            b"<!-- <meta charset=gbk> --><meta charset=junk>" + SPANISH.encode(),
            {"http": "none"},
            "utf-8",
            "being valid UTF-8",
        ),
        (b'<meta name=keywords content="charset=gbk">' + SPANISH.encode(), {}, "utf-8", "being valid UTF-8"),
        (SPANISH.encode("cp1252"), {}, "windows-1252", "detection"),
        (SPANISH.encode("utf-16-le"), {}, "utf-16le", "detection"),
    ],
)
def test_the_order_of_trust(content, options, encoding, basis):
    decoded = decode(content, **options)
    assert SPANISH in decoded.text
    assert decoded[1:] == (encoding, basis, None)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("<td>商品<td>价格<td>绿茶<td>红茶", "gbk"),
        (RUSSIAN, "cp1251"),
        (JAPANESE, "cp932"),
        ("<p>Informações: ação “já” – 5 €", "cp1252"),
    ],
)
def test_a_page_with_no_label_is_detected(text, encoding):
    assert decode(text.encode(encoding)).text == text


def test_a_label_that_the_bytes_belie_is_obeyed_with_a_warning():
    assert "--encoding" in decode(b"<meta charset=utf-8>" + SPANISH.encode("cp1252")).doubt
    assert "--encoding utf-8" in decode(b"<meta charset=latin1>" + SPANISH.encode()).doubt


@pytest.mark.parametrize("content", [b"%PDF-1.7 ...", b"\x89PNG\r\n\x1a\n", bytes(range(256)) * 4])
def test_a_binary_file_is_refused(content):
    with pytest.raises(SourceError, match="not a web page"):
        decode(content)


def test_a_stray_nul_does_not_make_a_page_binary():
    assert "Rope" in decode(b"<table><td>\0\0Rope</table>").text


@pytest.mark.parametrize("label", ["klingon", "base64", "ñ"])
def test_an_unknown_encoding_is_a_usage_error(label):
    with pytest.raises(UsageError, match="unknown encoding"):
        check_encoding(label)
