"""Small documents, built with the libraries that users' own programs would use."""

import zipfile

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate

from cefr_simp.documents import read_document

STYLES = getSampleStyleSheet()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word_file(path, *paragraphs):
    """Each paragraph is the XML inside a w:p."""
    document = docx.Document()
    for inside in paragraphs:
        document.element.body.insert(-1, parse_xml(f"<w:p {nsdecls('w', 'r', 'm')}>{inside}</w:p>"))
    document.save(path)
    return path


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def pdf_file(path, *content, on_page=lambda canvas, document: None, **options):
    story = [Paragraph(each, STYLES["BodyText"]) if isinstance(each, str) else each for each in content]
    SimpleDocTemplate(str(path), **options).build(story, onFirstPage=on_page, onLaterPages=on_page)
    return path


def text_file(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


def texts_of(path):
    return [paragraph.text for paragraph in read_document(path).paragraphs]


def rewritten(path, *texts):
    """The file with these texts in its paragraphs, and why any of them were left."""
    document = read_document(path)
    output = path.with_stem("out").with_suffix(document.suffixes[0])
    return output, document.write(output, texts)
