"""The battle report: one HTML file that needs no other, or a PDF of the same."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QIODevice, QSizeF
from PySide6.QtGui import QImage, QTextDocument

from threeway_board._journal.journal import Journal
from threeway_board._journal.log import log_of
from threeway_board._model.errors import BadInput
from threeway_board._model.game import Game
from threeway_board._model.words import Units, listed
from threeway_board._pictures.canvas import font
from threeway_board._pictures.pages import a4, bullets, element, figure, for_paper, grid
from threeway_board._pictures.picture import Picture
from threeway_board._pictures.ruling_card import ruling_image
from threeway_board._pictures.score_chart import score_chart
from threeway_board._pictures.whole_table import board_image, start_qt, written
from threeway_board._rules.briefing import house_rule_lines
from threeway_board._rules.ending import outcome
from threeway_board._rules.referee import scores
from threeway_board._rules.ruleset import ruleset_of
from threeway_board._rules.rulings import summary

KINDS = ("Web page (*.html)", "PDF (*.pdf)")
_WIDTH = 680
_HEAD = """<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>body { font-family: sans-serif; max-width: 700px; margin: auto; padding: 12px; color: black; background: white }
img { max-width: 100% } table { border-collapse: collapse }</style>"""


def _turns(journal: Journal) -> dict[int, Game]:
    """The board at the end of each turn, and as it stands if a turn is under way."""
    return journal.finished_turns | {journal.game.turn: journal.game}


def _chapter(title: str) -> str:
    """On a new page in print, or its picture would leave it stranded."""
    return f'<h2 style="page-break-before: always">{title}</h2>'


def _body(journal: Journal, units: Units, tone: Callable[[QImage], QImage]) -> Iterator[str]:
    game, log = journal.game, [line for line in log_of(journal) if not line.minor]
    result, turns = scores(game), _turns(journal)
    yield element("h1", game.scenario.name) + element("p", listed(game.players))
    yield element("h2", outcome(game, result) if game.result else "The score so far")
    yield "".join(element("p", line) for line in ruleset_of(game).announcements(game))
    for name, score in zip(game.players, result, strict=True):
        yield element("h3", f"{name}: {score.total}") + bullets(f"{line.points:+} {line.label}" for line in score.lines)
    totals = {turn: [score.total for score in scores(past)] for turn, past in turns.items()}
    yield element("h2", "Score by turn")
    yield figure(tone(score_chart(game.players, {0: [0] * len(result)} | totals)), "Chart of the table below", _WIDTH)
    yield grid(["Turn", *game.players], ([turn, *row] for turn, row in totals.items()))
    for turn in sorted({*turns, *(line.turn for line in log)}):
        yield _chapter(f"Turn {turn}" if turn else "Before the game")
        if turn in turns:
            yield figure(tone(board_image(Picture.of(turns[turn], units))), f"The table in turn {turn}", _WIDTH)
        yield bullets(line.text for line in log if line.turn == turn)
    yield _chapter("Rulings") if game.rulings else ""
    for ruling in game.rulings:
        yield figure(tone(ruling_image(ruling, Picture.of(game, units))), "The ruling card", _WIDTH * 2 // 3)
        yield element("p", summary(ruling, units))
    yield element("h2", "House rules") + bullets(house_rule_lines(game)) + element("p", game.scenario.credit)


def _pdf(journal: Journal, units: Units, buffer: QIODevice) -> None:
    pdf, document = a4(buffer, journal.game.scenario.name), QTextDocument()
    document.setDefaultFont(font(12))
    document.documentLayout().setPaintDevice(pdf)
    document.setHtml(f'<body style="color: black">{"".join(_body(journal, units, for_paper))}</body>')
    document.setPageSize(QSizeF(pdf.width(), pdf.height()))
    document.print_(pdf)


def report_file(journal: Journal, suffix: str, units: Units = Units.INCHES) -> bytes:
    start_qt()
    if suffix.lower() in (".html", ".htm"):
        body = "\n".join(_body(journal, units, lambda image: image))
        return f"{_HEAD}{element('title', journal.game.scenario.name)}</head><body>\n{body}\n</body></html>\n".encode()
    if suffix.lower() == ".pdf":
        return written(lambda buffer: _pdf(journal, units, buffer))
    raise BadInput("a report's name must end in .html or .pdf")
