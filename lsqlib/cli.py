"""The `lsqlib` command: open the course, copy its lessons, or print its Binder links."""

import argparse
import io
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

PACKAGE = Path(__file__).resolve().parent
DEFAULT_FOLDER = "least-squares-course"
START_PAGE = "00_start_here.ipynb"
BINDER = "https://mybinder.org"
REPOSITORY = re.compile(
    r"(?P<scheme>(?:https?|ssh|git)://)?(?:[^/]*@)?(?:www\.|ssh\.)?(?P<host>github|gitlab)\.com"
    r"(?(scheme)(?::\d+)?/|[:/])"  # in git@host:path, what follows the colon is never a port
    r"(?P<path>\w[\w.-]*(?:/[\w.-]+?)+)(?:\.git)?/?(?:[?#].*)?",
    re.IGNORECASE | re.ASCII,
)


class CommandError(Exception):
    """A problem that the user can put right, shown without a traceback."""


def course_files() -> list[Path]:
    """The lessons and the glossary: inside the package in a wheel, beside it in a checkout."""
    folder = PACKAGE / "lessons" if (PACKAGE / "lessons").is_dir() else PACKAGE.parent / "notebooks"
    files = [
        f
        for f in folder.glob("*")
        if f.is_file() and f.name[0] != "." and not f.name.endswith(".slides.html")
    ]
    if not any(file.name == START_PAGE for file in files):
        raise CommandError("The lessons are missing from this installation. Install the course again.")
    return sorted(files, key=lambda file: file.name)


def create(target: Path, content: bytes) -> bool:
    """Write a whole new file or none. False if the name is taken."""
    try:
        file = target.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        target.unlink()  # or the next run would keep half a lesson as the learner's work
        raise
    return True


def copy_course(folder: Path) -> None:
    """Copy the files that `folder` lacks, and say what happened to each."""
    files = course_files()
    if folder == files[0].parent:
        print(f"{folder} holds the original lessons, so nothing was copied.")
        return
    if folder.exists() and not folder.is_dir():
        raise CommandError(f"{folder} is a file. Name a folder instead.")
    folder.mkdir(parents=True, exist_ok=True)
    copied, same, different = [], [], []
    for source in files:
        target, content = folder / source.name, source.read_bytes()
        if not os.path.lexists(target) and create(target, content):
            copied.append(source.name)
        elif target.is_file() and target.read_bytes() == content:
            same.append(source.name)
        else:
            different.append(source.name)
    print(f"Your course folder: {folder}")
    for heading, names in ("Copied", copied), ("Kept, unchanged", same), ("Kept your version", different):
        if names:
            print(f"{heading}:", *names, sep="\n  ")
    if same or different:
        print("For a fresh copy of a file, rename or delete yours and run this command again.")


def open_course(folder: Path, options: list[str]) -> None:
    """Run JupyterLab on `folder`, in this process, until it is stopped."""
    from jupyterlab.labapp import LabApp  # slow to import, and only this command needs it

    settings = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{START_PAGE}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        settings.append("--allow-root")
    print("Starting JupyterLab. Save your work, then press Ctrl+C here to stop it.", flush=True)
    server = LabApp.initialize_server(argv=settings + options)
    if server.extra_args:
        raise CommandError("Put the folder before the options: lsqlib open DIR --port 9000")
    # An installed "python3" kernel may belong to a Python without lsqlib. With none, Jupyter uses this one.
    server.kernel_spec_manager.kernel_dirs = []
    # At a terminal Jupyter asks before it stops. On Windows, or with no terminal, it cannot ask,
    # and would leave without closing the kernels.
    if os.name == "nt" or not (sys.stdin and sys.stdin.isatty()):
        signal.signal(signal.SIGINT, signal.getsignal(signal.SIGTERM))
    server.start()


def git(*arguments: str) -> str:
    """What git prints, or "" if it fails or is not installed."""
    try:
        done = subprocess.run(["git", *arguments], capture_output=True, encoding="utf-8", errors="replace")
    except FileNotFoundError:
        return ""
    return done.stdout.strip() if done.returncode == 0 else ""


def remote_and_ref() -> tuple[str, str]:
    """The remote's URL, and the current branch if it has been pushed there, else the default branch."""
    remotes = git("remote").splitlines()
    if not remotes:
        raise CommandError(
            "Found no git remote here. Give the address: lsqlib binder https://github.com/OWNER/REPO"
        )
    branch = git("branch", "--show-current")
    choices = [git("config", f"branch.{branch}.remote"), "origin", remotes[0]]
    remote = next(name for name in choices if name in remotes)
    pushed = git("show-ref", "--verify", f"refs/remotes/{remote}/{branch}")
    return git("remote", "get-url", remote), branch if pushed else "HEAD"


def binder_links(url: str, ref: str) -> str:
    """Markdown for a badge and a link to each lesson."""
    match = REPOSITORY.fullmatch(url.strip())
    host, path = (match["host"].lower(), match["path"]) if match else ("", "")
    if host == "github" and path.count("/") == 1:
        repository = f"gh/{path}"
    elif host == "gitlab" and "/-/" not in path:
        repository = f"gl/{quote(path, safe='')}"
    else:
        # The address may hold a password or a token, so no part of it is repeated.
        raise CommandError(
            "That address is not a repository on github.com or gitlab.com, the two supported hosts. "
            "Use the form https://github.com/OWNER/REPO"
        )
    base = f"{BINDER}/v2/{repository}/{quote(ref, safe='')}?urlpath=lab/tree/notebooks/"
    lessons = [f"- [{f.stem}]({base}{quote(f.name)})" for f in course_files() if f.suffix == ".ipynb"]
    return "\n".join([f"[![Open in Binder]({BINDER}/badge_logo.svg)]({base}{START_PAGE})", "", *lessons])


def parse(arguments: list[str]) -> argparse.Namespace:
    """The command, its folder or URL, and the options meant for JupyterLab."""
    parser = argparse.ArgumentParser(prog="lsqlib", description="A course on least squares.")
    commands = parser.add_subparsers(dest="command", required=True)
    opener = commands.add_parser(
        "open",
        help="copy the lessons to a folder and open them in JupyterLab",
        usage="lsqlib open [DIR] [JupyterLab options]",
        epilog="Other options, such as --port 9000 or --no-browser, go to JupyterLab.",
    )
    opener.add_argument(
        "folder", metavar="DIR", nargs="?", default=DEFAULT_FOLDER, help="default: %(default)s"
    )
    copier = commands.add_parser("copy", help="only copy the lessons; no file is ever overwritten")
    copier.add_argument("folder", metavar="DIR", help="made if it does not exist")
    binder = commands.add_parser("binder", help="print a Binder badge and lesson links, in Markdown")
    binder.add_argument("url", metavar="REPO_URL", nargs="?", help="default: this folder's git remote")

    # Split by hand, since argparse would take the 9000 of "open --port 9000" for DIR.
    ours = len(arguments)
    if arguments[:1] == ["open"] and not {"-h", "--help"} & set(arguments):
        ours = next((i for i, word in enumerate(arguments) if word.startswith("-")), ours)
    return parser.parse_args(arguments[:ours] or ["--help"], argparse.Namespace(options=arguments[ours:]))


def main() -> None:
    """Run the command line."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # the console may be unable to show a folder's name
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that `create` can tidy up
    args = parse(sys.argv[1:])
    try:
        if args.command == "binder":
            url, ref = (args.url, "HEAD") if args.url else remote_and_ref()
            print(binder_links(url, ref))
            return
        folder = Path(os.path.realpath(os.path.expanduser(args.folder)))
        copy_course(folder)
        if args.command == "open":
            open_course(folder, args.options)
    except (CommandError, OSError) as error:
        sys.exit(f"lsqlib: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
