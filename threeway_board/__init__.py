"""Threeway Board. The public names are `main` and `__version__`; every subpackage is private."""

__all__ = ["__version__", "main"]
__version__ = "1.0.0"


def main(argv: list[str] | None = None) -> int:
    """Run the `threeway-board` command line and return its exit status."""
    from threeway_board._cli.run import run

    return run(argv)
