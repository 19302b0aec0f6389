"""The command line: arguments, output and exit status."""

import argparse
import contextlib
import io
import logging
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from fastsumm.cli import background, batch, doctor, evaluate, export, fit, summarize, verify
from fastsumm.cli.output import Messages, say
from fastsumm.errors import FastsummError, OptionError, first_line, reporting_memory
from fastsumm.version import __version__

COMMANDS = (summarize, batch, verify, evaluate, fit, background, export, doctor)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        say(f"{message}; see `{self.prog} --help`")
        sys.exit(2)


def _parser(argv: Sequence[str] | None = None) -> argparse.ArgumentParser:
    """Given ``argv``, only its command gets its flags, which load the methods to ask them."""
    parser = _Parser(
        prog="fastsumm",
        description="Summarize scientific papers by picking their best sentences.",
        epilog="example: fastsumm summarize paper.xml",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"fastsumm {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for module in COMMANDS:
        about, _, examples = (module.__doc__ or "").partition("\n\n")
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(
            name,
            help=about,
            description=about,
            epilog=examples,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        if argv is None or name in argv:
            module.configure(command)
        command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """0 on success, 1 when a document or resource failed, 2 on wrong usage."""
    if argv is None and sys.argv[1:2] == ["batch"]:
        with batch.whole_process():
            return main(sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # the same bytes under every locale
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    argv = sys.argv[1:] if argv is None else argv
    arguments = _parser(argv).parse_args(argv)
    if sys.stdout is None:
        say("standard output is closed; to discard it, redirect it to /dev/null")
        return 1
    log, handler = logging.getLogger("fastsumm"), Messages()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        status: int = reporting_memory(arguments.run)(arguments)
        sys.stdout.flush()
        return status
    except FastsummError as error:
        say(str(error))
        return 2 if isinstance(error, OptionError) else 1
    except KeyboardInterrupt:
        say("interrupted")
        return 130
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # `| head` is no mistake
            say(f"{error.filename or 'input or output'}: {first_line(error)}")
        with contextlib.suppress(OSError):  # or the interpreter's last flush fails again
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    finally:
        log.removeHandler(handler)
