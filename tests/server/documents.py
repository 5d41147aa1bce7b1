"""Real files of each format, made by real programs, that hold a given sentence."""

import io
import subprocess
import tempfile
import textwrap
import zipfile
from collections.abc import Mapping
from pathlib import Path
from xml.sax.saxutils import escape

from harness import PATIENCE_SECONDS

_PAGE_POINTS = (612, 792)
_SCAN_DPI = 150
_SCHEMAS = "http://schemas.openxmlformats.org"
_SHEET = f"{_SCHEMAS}/spreadsheetml/2006/main"
_SHEET_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"


def _made_by(*command: str, given: bytes = b"") -> bytes:
    """What a command writes to the file "out", or else prints. It may read the file "in"."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "in").write_bytes(given)
        printed = subprocess.run(
            command,
            cwd=folder,
            env={"HOME": name, "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            check=True,
            timeout=PATIENCE_SECONDS,
        ).stdout
        return printed or (folder / "out").read_bytes()


def _stream(data: bytes, entries: bytes = b"") -> bytes:
    return b"<< %b /Length %d >>\nstream\n%b\nendstream" % (entries, len(data), data)


def _pdf(drawing: bytes, kind: bytes, resource: bytes) -> bytes:
    """One page, whose drawing knows a resource of this kind as /R."""
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 %d %d] /Contents 4 0 R" % _PAGE_POINTS
        + b" /Resources << /%b << /R 5 0 R >> >> >>" % kind,
        _stream(drawing),
        resource,
    ]
    body = b"%PDF-1.4\n"
    table = b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    trailer = b"trailer\n<< /Size %d /Root 1 0 R >>\n" % (len(objects) + 1)
    return body + table + trailer + b"startxref\n%d\n%%%%EOF\n" % len(body)


def text_pdf(sentence: str) -> bytes:
    """The sentence must be in Windows-1252."""
    lines = (line.encode("cp1252").hex().encode() for line in textwrap.wrap(sentence, 60))
    drawing = b"BT /R 14 Tf 20 TL 72 720 Td %b ET" % b" ".join(b"<%b> '" % line for line in lines)
    font = b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>"
    return _pdf(drawing, b"Font", font)


def _scan(sentence: str, option: str) -> bytes:
    return _made_by("pdftoppm", "-r", str(_SCAN_DPI), option, "in", given=text_pdf(sentence))


def scan_png(sentence: str) -> bytes:
    return _scan(sentence, "-png")


def scan_pdf(sentence: str) -> bytes:
    """A PDF with a picture of the sentence, and no text."""
    size = tuple(points * _SCAN_DPI // 72 for points in _PAGE_POINTS)
    entries = b"/Subtype /Image /Width %d /Height %d" % size
    entries += b" /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /DCTDecode"
    picture = _stream(_scan(sentence, "-jpeg"), entries)
    return _pdf(b"%d 0 0 %d 0 0 cm /R Do" % _PAGE_POINTS, b"XObject", picture)


def _by_pandoc(sentence: str, target: str) -> bytes:
    page = f"<p>{escape(sentence)}</p>".encode()
    return _made_by("pandoc", "--from=html", f"--to={target}", "--output=out", "in", given=page)


def docx(sentence: str) -> bytes:
    return _by_pandoc(sentence, "docx")


def pptx(sentence: str) -> bytes:
    return _by_pandoc(sentence, "pptx")


def _zipped(members: Mapping[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def _relations(**targets: str) -> str:
    """Each has its kind for an id."""
    rows = "".join(
        f'<Relationship Id="{kind}" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{rows}</Relationships>'


def xlsx(sentence: str) -> bytes:
    """One sheet, "Notes", with the sentence in its first cell."""
    types = {
        "workbook": "sheet.main",
        "worksheets/sheet1": "worksheet",
        "sharedStrings": "sharedStrings",
    }
    overrides = "".join(
        f'<Override PartName="/xl/{part}.xml" ContentType="{_SHEET_TYPE}.{kind}+xml"/>'
        for part, kind in types.items()
    )
    return _zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
            '<Default Extension="rels"'
            ' ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            f"{overrides}</Types>",
            "_rels/.rels": _relations(officeDocument="xl/workbook.xml"),
            "xl/_rels/workbook.xml.rels": _relations(
                worksheet="worksheets/sheet1.xml", sharedStrings="sharedStrings.xml"
            ),
            "xl/workbook.xml": f'<workbook xmlns="{_SHEET}" xmlns:r="{_RELATIONS}"><sheets>'
            '<sheet name="Notes" sheetId="1" r:id="worksheet"/></sheets></workbook>',
            "xl/worksheets/sheet1.xml": f'<worksheet xmlns="{_SHEET}"><sheetData>'
            '<row r="1"><c r="A1" t="s"><v>0</v></c></row></sheetData></worksheet>',
            "xl/sharedStrings.xml": f'<sst xmlns="{_SHEET}">'
            f"<si><t>{escape(sentence)}</t></si></sst>",
        }
    )


def spoken_wav(sentence: str) -> bytes:
    """In a robot's voice, of which whisper-tiny understands common English words."""
    command = ("espeak-ng", "-v", "en-us", "-s", "140", "-f", "in", "-w", "out")
    return _made_by(*command, given=sentence.encode())


def spoken_mp4(sentence: str) -> bytes:
    """A blue picture, with the sentence for its sound."""
    inputs = ("-f", "lavfi", "-i", "color=blue:size=64x64:rate=5", "-i", "in")
    output = ("-shortest", "-c:v", "mpeg4", "-c:a", "aac", "-f", "mp4", "out")
    return _made_by("ffmpeg", "-loglevel", "error", *inputs, *output, given=spoken_wav(sentence))
