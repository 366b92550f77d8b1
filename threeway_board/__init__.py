"""Threeway Board. The public names are `main` and `__version__`; every subpackage is private."""

from threeway_board._version import __version__

__all__ = ["__version__", "main"]


def main(argv: list[str] | None = None) -> int:
    """Run the `threeway-board` command line and return its exit status."""
    import os

    # numpy would start a thread for each core, which slows start-up and helps nothing this small.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from threeway_board._cli.run import run

    return run(argv)
