"""The three kinds of dialog that all the others are made of."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QFormLayout, QMessageBox, QWidget

from threeway_board._model.errors import BadInput
from threeway_board._ui.widgets import Part, button, caption, column, label, row


def rows(*fields: QWidget) -> QFormLayout:
    """Each field beside its own name."""
    layout = QFormLayout()
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for field in fields:
        layout.addRow(label(field.accessibleName()), field)
    return layout


def note(text: str) -> QWidget:
    return label(text, "muted", wrap=True)


class Form(QDialog):
    """Stays open, with everything typed, until `confirm` gets through without BadInput."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(420)
        self.problem = label(style="problem", wrap=True)
        self.waiting = False  # set by a `confirm` that asks something more, and then calls `finish` or does not
        self._confirm: Callable[[], object] = lambda: None

    def present(
        self, parts: Sequence[Part], confirm: Callable[[], object] | None, verb: str = "OK", extra: Sequence[Part] = ()
    ) -> None:
        """Without `confirm` there is nothing to cancel, so there is only one button."""
        self._confirm = confirm or self._confirm
        okay = button(verb, self.accept, "primary")
        okay.setDefault(True)
        cancel = [button("Cancel", self.reject)] if confirm else []
        self.okay, self._cancel = okay, cancel
        self.problem.hide()
        buttons = row(*extra, None, *cancel, okay)
        self.setLayout(column(*parts, self.problem, buttons, spacing=10, margin=(16, 14)))
        self.open()

    def fill_the_window(self) -> None:
        main: QWidget = self
        while parent := main.parentWidget():
            main = parent
        self.resize(min(main.width() - 20, 1120), min(main.height() - 30, 860))
        self.move(main.geometry().center() - self.rect().center())

    def leave_only_close(self) -> None:
        """For a form whose work is done, so that there is nothing left to cancel."""
        caption(self.okay, "Close")
        for cancel in self._cancel:
            cancel.hide()

    def call_cancel(self, words: str) -> None:
        for cancel in self._cancel:
            caption(cancel, words)

    def attempt(self, step: Callable[[], object]) -> bool:
        try:
            step()
        except BadInput as error:
            self.problem.setText(str(error))
            self.problem.show()
            return False
        self.problem.hide()
        return True

    def accept(self) -> None:
        self.waiting = False
        if self.attempt(self._confirm) and not self.waiting:
            self.finish()

    def finish(self) -> None:
        super().accept()


def ask(
    parent: QWidget,
    text: str,
    answers: Mapping[str, Callable[[], object]],
    dismiss: str = "Cancel",
    *,
    default: bool = True,
) -> None:
    """The first answer is the default, unless there must be none. Esc dismisses."""
    box = QMessageBox(parent)
    box.setWindowTitle("Threeway Board")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    buttons = [box.addButton(words, QMessageBox.ButtonRole.AcceptRole) for words in answers]
    buttons.append(box.addButton(dismiss, QMessageBox.ButtonRole.RejectRole))
    box.setDefaultButton(buttons[0 if default else -1])
    runs = dict(zip(buttons, answers.values(), strict=False))
    box.finished.connect(lambda: runs.get(box.clickedButton(), lambda: None)())  # type: ignore[call-overload]
    box.open()


def tell(parent: QWidget, text: str) -> None:
    ask(parent, text, {}, "OK")


def choose_file(
    parent: QWidget, title: str, kinds: Sequence[str], then: Callable[[Path], object], save_as: Path | None = None
) -> None:
    """`kinds` read like "Pictures (*.png *.svg)". Bad input met by `then` is shown."""
    dialog = QFileDialog(parent, title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters(list(kinds))
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(save_as.suffix)
        dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(kind.rstrip(")").rpartition(".")[2]))
        dialog.selectFile(str(save_as.with_suffix("") if len(kinds) > 1 else save_as))
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)

    def chosen() -> None:
        try:
            then(Path(dialog.selectedFiles()[0]))
        except BadInput as error:
            tell(parent, str(error))

    dialog.accepted.connect(chosen)
    dialog.open()


def dropped_file(mime: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()), None)
