"""The rows of an .xlsx workbook, as text."""

import io
import warnings
from collections.abc import Callable

from threeway_board._model.errors import BadInput, quoted
from threeway_board._model.limits import MOST_MODELS
from threeway_board._model.words import listed
from threeway_board._storage.archives import unzipped

_WIDEST, _LONGEST = 100, 5 * MOST_MODELS


def _text(value: object, formula: object) -> str:
    """A formula that was never calculated is kept as typed, so that it cannot pass for a blank."""
    value = formula if value is None else value
    return "" if value is None else str(value).strip()


def workbook_rows(data: bytes, is_header: Callable[[list[str]], bool]) -> list[tuple[int, list[str]]]:
    """From the header down, on the one visible sheet that has one."""
    import openpyxl

    with unzipped(data) as archive, warnings.catch_warnings():
        if "xl/workbook.xml" not in archive.namelist():
            return []
        warnings.simplefilter("ignore")  # about styles and extensions, which are not read
        books = (openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (True, False))
        visible = ([sheet for sheet in book.worksheets if sheet.sheet_state == "visible"] for book in books)
        found: dict[str, list[tuple[int, list[str]]]] = {}
        for sheets in zip(*visible, strict=True):
            rows: list[tuple[int, list[str]]] = []
            lines = (sheet.iter_rows(1, _LONGEST, 1, _WIDEST, values_only=True) for sheet in sheets)
            for number, (values, formulas) in enumerate(zip(*lines, strict=True), 1):
                cells = list(map(_text, values, formulas)) if formulas.count(None) < len(formulas) else []
                while cells and not cells[-1]:
                    cells.pop()
                if cells and (rows or is_header(cells)):
                    rows.append((number, cells))
                if len(rows) > MOST_MODELS + 1:
                    break
            found |= {sheets[0].title: rows} if len(rows) > 1 else {}
    if len(found) > 1:
        raise BadInput(f"the tabs {listed(map(quoted, found))} each hold models; put them on one, or hide the others")
    rows = next(iter(found.values()), [])
    # A note beside the table is no misplaced separator here, so every row is made as wide as the widest.
    width = max((len(cells) for _, cells in rows), default=0)
    return [(number, cells + [""] * (width - len(cells))) for number, cells in rows]
