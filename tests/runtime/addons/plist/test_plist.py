"""Property lists are read as Python's plistlib reads them, or are refused with the cause."""

import codecs
import plistlib
import random
import struct
from datetime import datetime
from pathlib import Path

import pytest
from random_plists import random_value

from harness import ASAN, Project, once, run
from properties.seeds import seeds

HERE = Path(__file__).parent
FORMS = (plistlib.FMT_XML, plistlib.FMT_BINARY)
SAMPLE = {
    "name": "café & a name that is too long to be stored inline",
    "lines": "one\ntwo",
    "frames": [1, 0.5, True, b"\0\1", datetime(2014, 3, 9, 12), {"b": "", "a": []}],
}
SAMPLE_TEXT = plistlib.dumps(SAMPLE, sort_keys=False).decode()


@pytest.fixture(scope="module")
def program(runtime):
    def build(path):
        project = Project(runtime.folder / "plist", runtime)
        project.folder.mkdir(exist_ok=True)
        project.build(HERE / "show.c", flavour=ASAN, addons=["plist"]).rename(path)

    return once(runtime.folder / "plist_show", build)


@pytest.fixture
def read(program, tmp_path):
    def read(files, *options):
        """For each file's contents, the repr() of its value, or else the message."""
        for number, contents in enumerate(files):
            data = contents.encode() if isinstance(contents, str) else contents
            (tmp_path / str(number)).write_bytes(data)
        lines = run(program, *options, *range(len(files)), cwd=tmp_path).stdout.splitlines()
        assert len(lines) == len(files)
        return [line.partition(": ")[2] if line[0] == "!" else repr(eval(line)) for line in lines]

    return read


def standard(value):
    if isinstance(value, dict):
        return {key: standard(item) for key, item in value.items()}
    if isinstance(value, list):
        return [standard(item) for item in value]
    return value.isoformat() + "Z" if isinstance(value, datetime) else value


def test_seeded_values_in_both_forms(read):
    values = [random_value(random.Random(seed)) for seed in seeds(150)]
    files = [plistlib.dumps(each, fmt=form, sort_keys=False) for each in values for form in FORMS]
    assert read(files) == [repr(standard(plistlib.loads(file))) for file in files]


def test_xml_as_editors_save_it(read):
    crlf = SAMPLE_TEXT.replace("\n", "\r\n")
    files = [
        crlf,
        crlf.encode("utf-8-sig"),
        codecs.BOM_UTF16_LE + crlf.encode("utf-16-le"),  # which still declares UTF-8
        codecs.BOM_UTF16_BE + crlf.replace("UTF-8", "UTF-16").encode("utf-16-be"),
        crlf.replace("UTF-8", "UTF-16").encode("utf-8-sig"),
        crlf.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
        SAMPLE_TEXT.replace("<key>", "<!-- by hand --><key>").replace("&amp;", "<![CDATA[&]]>"),
        SAMPLE_TEXT.replace("é", "&#233;").replace("<string></string>", "<string/>"),
        SAMPLE_TEXT[SAMPLE_TEXT.index("<dict>") : SAMPLE_TEXT.index("</plist>")],
    ]
    assert read(files) == [repr(standard(SAMPLE))] * len(files)


def in_document(body):
    """The body is line 4."""
    return SAMPLE_TEXT[: SAMPLE_TEXT.index("<dict>")] + body + "\n</plist>\n"


def test_what_people_type(read):
    values = {
        "<integer>010</integer>": 10,
        "<integer> +7 </integer>": 7,
        "<real>3</real>": 3.0,
        "<real>0.0e-999</real>": 0.0,
        "<real>+infinity</real>": float("inf"),
        "<date>2012-02-29Z</date>": "2012-02-29T00:00:00Z",
        "<data/>": b"",
        "<data>AA</data>": b"\0",
        "<dict><key/><true></true></dict>": {"": True},
    }
    assert read([in_document(body) for body in values]) == [repr(each) for each in values.values()]


REFUSED_XML = {
    "<integer>1.5</integer>": '"1.5" is not a decimal integer',
    "<integer>0x10</integer>": "not a decimal integer",
    "<integer/>": "not a decimal integer",
    "<integer>9223372036854775808</integer>": "fits int64",
    **{f"<real>{n}</real>": "fits a double" for n in ("abc", "1,5", "0x1p3", "1e999", "1e-999")},
    **{f"<date>{d}</date>": "not a date" for d in ("2013-02-29Z", "2014-03-09", "14-3-9Z", "")},
    **{f"<data>{d}</data>": "not base64" for d in ("A", "AA*A", "AA==AA")},
    "<dict><key>a</key><true/><key>a</key><true/></dict>": '"a" is a key twice',
    "<dict><key>a</key></dict>": '"a" is a key with no value',
    "<dict><key>a</key><key>b</key><true/></dict>": '"a" is a key with no value',
    "<dict><true/></dict>": "<true> needs a <key>",
    "<array><key>a</key></array>": "<key> cannot be inside <array>",
    "<string>a<string/></string>": "<string> cannot be inside <string>",
    "<true/><true/>": "more than one value",
    "<true>no</true>": '"no" is text outside any value',
    "<float>1</float>": '"float" is not an element',
    "<string>a&nbsp;b</string>": '"nbsp" is an entity',
    "<string>a & b</string>": "write & as &amp;",
    "<array></dict>": "mismatched tag",
    "<array>" * 513: "nested more than 512 deep",
    "<<<<<<< HEAD\n<true/>\n=======\n<false/>\n>>>>>>> other": "merge conflict",
    "=======\n<false/>": "merge conflict",
    ">>>>>>> other\n<false/>": "merge conflict",
}


def test_bad_xml_is_refused_with_its_line(read):
    messages = read([in_document(body) for body in REFUSED_XML])
    for message, part in zip(messages, REFUSED_XML.values(), strict=True):
        assert message.startswith("line 4: ") and part in message


def test_a_file_that_is_not_a_whole_property_list_is_refused(read, program, tmp_path):
    (tmp_path / "other.txt").write_text("text of another file")
    files = {
        b"": "empty",
        "<plist/>": "line 1: <plist> holds no value",
        SAMPLE_TEXT.encode("cp1252"): "line 6: bad XML",
        SAMPLE_TEXT.replace("UTF-8", "windows-1252").encode("cp1252"): "save the file as UTF-8",
        SAMPLE_TEXT.removesuffix("</plist>\n"): "ends too early",
        '<!DOCTYPE a [<!ENTITY e SYSTEM "other.txt">]><string>&e;</string>': '"e" is an entity',
    }
    for message, part in zip(read(list(files)), files.values(), strict=True):
        assert part in message
    said = run(program, "absent.plist", ".", cwd=tmp_path).stdout
    assert "!absent.plist: cannot read the file: " in said and "!.: cannot read the file" in said


def binary(*objects):
    """A file of these objects, whose first is the top. A reference is one byte."""
    offsets = [8 + sum(map(len, objects[:index])) for index in range(len(objects) + 1)]
    table = struct.pack(f">{len(objects)}H", *offsets[:-1])
    trailer = struct.pack(">6xBBQQQ", 2, 1, len(objects), 0, offsets[-1])
    return b"bplist00" + b"".join(objects) + table + trailer


def test_what_only_the_binary_form_has(read):
    files = {
        binary(b"\x22" + struct.pack(">f", 0.5)): 0.5,
        binary(b"\x14" + (-2).to_bytes(16, signed=True)): -2,
        binary(b"\x33" + struct.pack(">d", -0.25)): "2000-12-31T23:59:59Z",
        binary(b"\x00"): None,
        binary(b"\x53a\0b"): "a\0b",
        plistlib.dumps(plistlib.UID(300), fmt=plistlib.FMT_BINARY): {"CF$UID": 300},
    }
    assert read(list(files)) == [repr(each) for each in files.values()]


def test_a_bad_binary_file_is_refused(read):
    doubling = [bytes([0xA2, index + 1, index + 1]) for index in range(60)]
    files = {
        binary(b"\xa1\x00"): "holds itself",
        binary(*doubling, b"\x09"): "expand to too much data",
        binary(b"\xa1\x05"): "a reference names no object",
        binary(b"\x4f\x13" + b"\xff" * 8): "byte 8: the binary property list is damaged",
        binary(b"\xd1\x01\x01", b"\x09"): "a key is not a string",
        binary(b"\xd1\x01\x01", b"\x51\0"): "a key holds a NUL",
        binary(b"\xd2\x01\x01\x01\x01", b"\x51a"): '"a" is a key twice',
        binary(b"\x61\xd8\x00"): "not UTF-16",
        binary(b"\x51\xe9"): "not ASCII",
        binary(b"\x70"): "no known kind",
        binary(b"\x33" + struct.pack(">d", 1e300)): "outside the years",
        binary(b"\x09").replace(b"bplist00", b"bplist15"): "only version 00",
        plistlib.dumps(2**63, fmt=plistlib.FMT_BINARY): "does not fit int64",
    }
    for message, part in zip(read(list(files)), files.values(), strict=True):
        assert part in message
    whole = plistlib.dumps(SAMPLE, fmt=plistlib.FMT_BINARY)
    assert all("damaged" in each for each in read([whole[:size] for size in range(6, len(whole))]))


def test_each_allocation_may_fail(read):
    files = [plistlib.dumps(SAMPLE, fmt=form, sort_keys=False) for form in FORMS]
    assert read(files, "--starve") == [repr(standard(SAMPLE))] * 2
