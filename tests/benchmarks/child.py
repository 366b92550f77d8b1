"""What must be measured in a process of its own. It imports nothing until it knows its job."""

import os
import sys


def on_first_paint(app, wanted, then):
    from PySide6.QtCore import QEvent, QObject, QTimer

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() is QEvent.Type.Paint:
                watched.removeEventFilter(self)
                QTimer.singleShot(0, then)
            return False

    wanted.installEventFilter(Watcher(app))


def finish():
    """Prints peak memory in kB. getrusage would count the parent's too."""
    with open("/proc/self/status") as status:  # noqa: PTH123 - pathlib would slow the bare window
        print(next(line.split()[1] for line in status if line.startswith("VmHWM")), flush=True)
    os._exit(0)


def bare():
    from PySide6.QtWidgets import QApplication, QMainWindow

    app = QApplication([])
    window = QMainWindow()
    window.resize(1600, 1000)
    on_first_paint(app, window, finish)
    window.show()
    app.exec()


def program(arguments, watched, then):
    """The real command line, with only a watcher added."""
    from PySide6.QtWidgets import QApplication

    from threeway_board import main

    class Watched(QApplication):
        def exec(self):
            (window,) = (widget for widget in self.topLevelWidgets() if widget.isVisible())
            window.resize(1600, 1000)
            on_first_paint(self, watched(window), lambda: then(window))
            return super().exec()

    Watched([])
    main(arguments)


def board(file, edits):
    def play(window):
        from PySide6.QtWidgets import QApplication

        for n in range(int(edits)):
            from tests.benchmarks.crowds import unit_moved

            window.session.apply(unit_moved(window.session.game, n))
            QApplication.processEvents()
        finish()

    program([file], lambda window: window.screen_of_game.board.viewport(), play)


def start():
    program([], lambda window: window, lambda _: finish())


if __name__ == "__main__":
    {"bare": bare, "board": board, "start": start}[sys.argv[1]](*sys.argv[2:])
