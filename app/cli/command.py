"""Every command chooses its language, parses its options and fails in the same way."""

import argparse
import locale
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from app.cli.streams import prepare_streams
from app.errors import UserError
from app.report.printing import printable
from app.text.i18n import LANGUAGES, _, set_language
from app.text.names import name_list


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(_("{problem} (see {command} --help)").format(problem=message, command=self.prog))


def run_command(
    make_parser: Callable[[], Parser], work: Callable[[argparse.Namespace], None], arguments: list[str]
) -> int:
    """Return the exit status: 0, or 2 after one line on what the user can mend."""
    prepare_streams()
    set_language(_system_locale())
    try:
        # The language comes first, since the parser's help and messages are written in it.
        if chosen := _with_language(Parser(prog="fisher-lab", add_help=False)).parse_known_args(arguments)[0].language:
            set_language(chosen)
        work(_with_language(make_parser()).parse_args(arguments))
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (UserError, OSError) as fault:
        print("fisher-lab:", printable(str(fault)), file=sys.stderr)
        return 2
    return 0


def _with_language(parser: Parser) -> Parser:
    tip = _("the language of the report and the messages (default: the system's)")
    parser.add_argument("--language", choices=tuple(LANGUAGES), help=tip)
    return parser


def output_ending_in(endings: Sequence[str]) -> Callable[[str], Path]:
    def output(text: str) -> Path:
        if Path(text).suffix.lower() not in endings:
            message = _("the name must end in one of {endings}")
            raise argparse.ArgumentTypeError(message.format(endings=name_list(endings, len(endings))))
        return Path(text)

    return output


def print_written(path: Path, notes: Sequence[str]) -> None:
    print(*map(printable, notes), _("Wrote {name}.").format(name=path), sep="\n", flush=True)


def _system_locale() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if os.environ.get(variable):
            return os.environ[variable]
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "en")
    return locale.getlocale()[0] or "en"
