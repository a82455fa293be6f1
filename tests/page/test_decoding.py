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


@pytest.mark.parametrize(
    ("label", "written", "text"),
    [
        ("shift_jis", b"\x87\x8a", "㈱"),
        ("euc-jp", b"\xad\xea\xf9\xa1\xa1\xc1", "㈱纊～"),
        ("iso-2022-jp", b"\x1b$B\x2d\x6a\x1b(B", "㈱"),
        ("gb2312", b"\x80\x81\x30\x81\x30", "€\x80"),
        ("big5", b"\xa3\xe1", "€"),
        ("ks_c_5601-1987", b"\x8c\x63", "똠"),
        ("iso-8859-9", b"\x80\xf0", "€ğ"),
        ("tis-620", b"\x80\xa1", "€ก"),
        ("koi8-u", b"\xae", "ў"),
        ("windows-1255", b"\xca", "\u05ba"),
        ("us-ascii", b"\x93\x81", "“\x81"),
    ],
)
def test_a_legacy_encoding_is_mapped_as_browsers_map_it(label, written, text):
    for decoded in (
        decode(f"<meta charset={label}>".encode() + written + b"<p>"),
        decode(written + b"<p>", http=label),
    ):
        assert decoded.text.endswith(f"{text}<p>")
        assert decoded.doubt is None


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Łódź<td>Kraków<td>Gdańsk", "cp1250"),
        ("İstanbul<td>Şişli<td>Muğla", "cp1254"),
        ("Сбербанк России", "koi8-r"),
        ("กรุงเทพมหานคร", "cp874"),
        ("東京<td>ホテル", "euc_jp"),
        ("東京<td>ホテル", "iso2022_jp"),
        ("naïve", "cp1252"),
    ],
)
def test_a_guess_says_that_it_is_one(text, encoding):
    decoded = decode(f"<td>{text}</td>".encode(encoding))
    assert decoded.text == f"<td>{text}</td>"
    assert "is a guess" in decoded.doubt


@pytest.mark.parametrize("text", ["£5", "©2020", "£5 ©Acme’s «Sol»"])
def test_signs_alone_are_western(text):
    assert decode(f"<p>{text}</p>".encode("cp1252")) == (f"<p>{text}</p>", "windows-1252", "detection", None)


@pytest.mark.parametrize(
    ("content", "http", "cause"),
    [
        ("<p>Győr</p>".encode("cp1250"), None, "is a guess"),
        (RUSSIAN.encode("cp1251"), "iso-8859-1", "another script"),
        (b"<meta charset=koi8-r>" + RUSSIAN.encode("koi8-r"), "windows-1251", "use --encoding koi8-r"),
        (b"<meta charset=windows-1251>" + RUSSIAN.encode(), None, "looks like UTF-8"),
        (RUSSIAN.encode() + b"\xe9<p>", None, "some bytes are not utf-8"),
    ],
)
def test_text_that_may_be_garbled_has_its_cause_named(content, http, cause):
    assert cause in decode(content, http=http).doubt


def test_a_pages_own_replacement_character_is_no_doubt():
    assert decode("<p>\ufffd".encode()).doubt is None


def test_an_encoding_that_browsers_refuse_is_read_only_when_named():
    content = "<meta charset=iso-2022-kr><p>서울".encode("iso2022_kr")
    with pytest.raises(SourceError, match="--encoding"):
        decode(content)
    assert decode(content, forced="iso-2022-kr").text.endswith("서울")


def test_valid_utf8_outranks_a_label_that_is_too_late_for_a_browser():
    late = b"<body>" + b"<p>Text</p>" * 1000 + b"<meta charset=koi8-r>"
    assert decode(late + "Peñón".encode())[1:] == ("utf-8", "being valid UTF-8", None)
    assert decode(late + "Привет".encode("koi8-r"))[1:] == ("koi8-r", "the page's label", None)
