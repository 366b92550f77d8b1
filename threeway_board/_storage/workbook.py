"""The rows of an .xlsx workbook, as text."""

import io
import warnings
from collections.abc import Callable

from threeway_board._model.limits import MOST_MODELS
from threeway_board._storage.archives import unzipped

_WIDEST, _LONGEST = 100, 5 * MOST_MODELS


def _text(value: object, formula: object) -> str:
    """A formula that was never calculated is kept as typed, so that it cannot pass for a blank."""
    value = formula if value is None else value
    return "" if value is None else str(value).strip()


def workbook_rows(data: bytes, is_header: Callable[[list[str]], bool]) -> list[tuple[int, list[str]]]:
    """From the header down, on the first sheet that has one."""
    import openpyxl

    with unzipped(data) as archive, warnings.catch_warnings():
        if "xl/workbook.xml" not in archive.namelist():
            return []
        warnings.simplefilter("ignore")  # about styles and extensions, which are not read
        books = (openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (True, False))
        for sheets in zip(*(book.worksheets for book in books), strict=True):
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
            if rows:
                return rows
    return []
