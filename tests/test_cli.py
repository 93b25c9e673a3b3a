"""The `lsqlib` command, run as a user runs it."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

import psutil
import pytest

from lsqlib import cli
from tools.lab import wait_for

ROOT = Path(__file__).resolve().parent.parent
LESSONS = sorted(file.name for file in (ROOT / "notebooks").glob("*.ipynb"))
COMMAND = [sys.executable, "-m", "lsqlib"]
FOLDER = "最小二乘 my course"
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals, limits or links")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    """Run in an empty folder, away from the user's git and Jupyter settings."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for name in "CONFIG", "DATA", "RUNTIME":
        monkeypatch.setenv(f"JUPYTER_{name}_DIR", str(tmp_path / name))


def lsqlib(*arguments, **options):
    return subprocess.run(
        [*COMMAND, *arguments], capture_output=True, encoding="utf-8", errors="replace", timeout=60, **options
    )


def git(*arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)


def test_copy_is_flat_and_complete():
    done = lsqlib("copy", f"new/{FOLDER}")
    assert done.returncode == 0, done.stderr
    for source in (ROOT / "notebooks").glob("*.ipynb"):
        assert Path("new", FOLDER, source.name).read_bytes() == source.read_bytes()
        assert source.name in done.stdout
    assert "Kept" not in done.stdout


def test_copy_keeps_edits_and_restores_what_is_missing():
    lsqlib("copy", "course")
    Path("course", cli.START_PAGE).write_bytes(b"my work")
    Path("course/glossary.ipynb").unlink()
    said = lsqlib("copy", "course").stdout
    assert Path("course", cli.START_PAGE).read_bytes() == b"my work"
    assert "Copied:\n  glossary.ipynb\nKept" in said
    assert f"Kept your version:\n  {cli.START_PAGE}\nFor a fresh copy" in said


def test_create_leaves_a_file_that_appeared_meanwhile():
    Path("lesson").write_bytes(b"mine")
    assert not cli.create(Path("lesson"), b"theirs")
    assert Path("lesson").read_bytes() == b"mine"


@posix_only
def test_copy_does_not_write_through_a_link():
    Path(cli.START_PAGE).symlink_to("absent")
    assert "Kept your version" in lsqlib("copy", ".").stdout
    assert not Path("absent").exists()


@posix_only
def test_a_failed_write_leaves_no_half_lesson():
    import resource

    done = lsqlib(
        "copy",
        "course",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert done.returncode == 1 and done.stderr.startswith("lsqlib: ")
    assert os.listdir("course") == []


def test_copy_adds_nothing_to_the_originals():
    assert "nothing was copied" in lsqlib("copy", str(ROOT / "notebooks")).stdout


def test_copy_to_a_file_is_refused():
    Path("notes").touch()
    done = lsqlib("copy", "notes")
    assert done.returncode == 1 and "Name a folder" in done.stderr


@pytest.mark.parametrize(
    "locale", [{"PYTHONIOENCODING": "cp1252"}, {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}]
)
def test_copy_without_utf8(locale):
    done = lsqlib("copy", FOLDER, env={**os.environ, **locale})
    assert done.returncode == 0, done.stderr
    assert Path(FOLDER, cli.START_PAGE).is_file()


@posix_only
@pytest.mark.parametrize(("folder", "stop"), [([], signal.SIGINT), ([FOLDER], signal.SIGTERM)])
def test_open_serves_the_start_page_and_stops_cleanly(folder, stop, tmp_path, monkeypatch):
    other = tmp_path / "other/kernels/python3"
    other.mkdir(parents=True)
    spec = {"argv": ["another-python"], "display_name": "Another", "language": "python"}
    (other / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "other"))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["--port", str(port), "--no-browser", "--ip=127.0.0.1"]
    server = psutil.Popen([*COMMAND, "open", *folder, *options], stdin=subprocess.DEVNULL)

    def request(path, token="", data=None):
        headers = {"Authorization": f"token {token}"} if token else {}
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        url = f"http://127.0.0.1:{port}{path}"
        with direct.open(urllib.request.Request(url, data, headers), timeout=60) as response:
            return response.url, response.read()

    try:
        deadline = time.monotonic() + 60
        while not list(Path("RUNTIME").glob("*-open.html")):
            assert server.poll() is None and time.monotonic() < deadline
            time.sleep(0.1)
        wait_for(server, port, Path(os.devnull))  # Jupyter writes that file a moment before it listens
        info = json.loads(Path(f"RUNTIME/jpserver-{server.pid}.json").read_bytes())
        assert info["port"] == port
        assert Path(info["root_dir"]).samefile(folder[0] if folder else "least-squares-course")
        token = info["token"]
        with pytest.raises(urllib.error.HTTPError, match="403"):
            request("/api/contents")
        assert request("/", token)[0].rstrip("?").endswith(f"/lab/tree/{cli.START_PAGE}")
        assert json.loads(request(f"/api/contents/{cli.START_PAGE}", token)[1])["type"] == "notebook"
        request("/api/kernels", token, b'{"name": "python3"}')
        # process_iter passes over the server's short-lived children, which may exit as we look.
        (kernel,) = [
            child
            for child in psutil.process_iter(["ppid", "cmdline"])
            if child.info["ppid"] == server.pid and "ipykernel_launcher" in (child.info["cmdline"] or [])
        ]
        assert kernel.exe() == server.exe()
        server.send_signal(stop)
        assert server.wait(60) == 0
        assert not kernel.is_running()
        assert not list(Path("RUNTIME").glob("*.json"))
    finally:
        if server.poll() is None:
            server.terminate()
            server.wait(60)


@posix_only
def test_ctrl_c_at_a_terminal_asks_first():
    import pexpect

    server = pexpect.spawn(COMMAND[0], [*COMMAND[1:], "open", "--no-browser", "--ip=127.0.0.1"], timeout=60)
    try:
        server.expect("Use Control-C")
        for answer, outcome in ("n", "resuming operation"), ("y", pexpect.EOF):
            time.sleep(0.5)  # for Jupyter to listen for Ctrl+C again
            server.sendintr()
            server.expect("Shut down this Jupyter server")
            server.sendline(answer)
            server.expect(outcome)
    finally:
        server.close(force=True)


@pytest.mark.parametrize(
    ("url", "repository"),
    [
        ("https://github.com/OWNER/REPO", "gh/OWNER/REPO"),
        ("github.com/OWNER/my.course/", "gh/OWNER/my.course"),
        ("https://me:secret@GitHub.com/OWNER/REPO.git?token=secret", "gh/OWNER/REPO"),
        ("git@github.com:123/REPO.git", "gh/123/REPO"),
        ("ssh://git@ssh.github.com:443/OWNER/REPO.git", "gh/OWNER/REPO"),
        ("git@gitlab.com:OWNER/GROUP/REPO.git", "gl/OWNER%2FGROUP%2FREPO"),
    ],
)
def test_binder_links(url, repository):
    base = f"https://mybinder.org/v2/{repository}/HEAD?urlpath=lab/tree/notebooks/"
    badge, _, *links = cli.binder_links(url, "HEAD").splitlines()
    assert badge == f"[![Open in Binder](https://mybinder.org/badge_logo.svg)]({base}{cli.START_PAGE})"
    assert links == [f"- [{Path(name).stem}]({base}{name})" for name in LESSONS]


@pytest.mark.parametrize(
    "url",
    [
        "https://me:secret@example.com/OWNER/REPO",
        "https://secret/word@github.com/OWNER/REPO",
        "https://github.com.example.com/OWNER/REPO",
        "https://github.com/OWNER",
        "https://github.com/OWNER/REPO/tree/main",
        "https://gitlab.com/OWNER/REPO/-/tree/main",
        "../REPO",
    ],
)
def test_binder_refuses_other_addresses_without_repeating_them(url):
    with pytest.raises(cli.CommandError, match="supported hosts") as error:
        cli.binder_links(url, "HEAD")
    assert "secret" not in str(error.value)


def test_binder_follows_the_remote_and_the_pushed_branch():
    git("init", "--initial-branch=term/spring")
    done = lsqlib("binder")
    assert done.returncode == 1 and "no git remote" in done.stderr

    git("commit", "--allow-empty", "-m", "Start")
    git("remote", "add", "school", "https://me:secret@github.com/OWNER/REPO.git")
    done = lsqlib("binder")
    assert "/gh/OWNER/REPO/HEAD?" in done.stdout and "secret" not in done.stdout + done.stderr

    git("update-ref", "refs/remotes/school/term/spring", "HEAD")  # as a push does
    assert "/gh/OWNER/REPO/term%2Fspring?" in lsqlib("binder").stdout
    assert "/gh/OWNER/FORK/HEAD?" in lsqlib("binder", "git@github.com:OWNER/FORK.git").stdout

    git("checkout", "--detach")
    assert "/gh/OWNER/REPO/HEAD?" in lsqlib("binder").stdout
