"""The battle report: one HTML file that needs no other, or a PDF of the same."""

from threeway_board._journal.journal import Journal
from threeway_board._model.errors import BadInput
from threeway_board._model.words import Units
from threeway_board._pictures.report.contents import contents
from threeway_board._pictures.report.paper import as_pdf
from threeway_board._pictures.report.web import as_html
from threeway_board._pictures.whole_table import start_qt

KINDS = ("Web page (*.html)", "PDF (*.pdf)")


def report_file(journal: Journal, suffix: str, units: Units = Units.INCHES) -> bytes:
    start_qt()
    if (write := {".html": as_html, ".htm": as_html, ".pdf": as_pdf}.get(suffix.lower())) is None:
        raise BadInput("a report's name must end in .html or .pdf")
    return write(journal.game.scenario.name, list(contents(journal, units)))
