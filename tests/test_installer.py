"""build.py's quick install keeps to the user's own pip settings."""

import runpy
import subprocess

import pytest

from hosting import REPOSITORY


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Gives whether uv did it, and the commands that it ran, given what `pip config list` says."""
    with_uv = runpy.run_path(str(REPOSITORY / "build.py"))["_install_with_uv"]
    monkeypatch.setitem(with_uv.__globals__, "VENV", tmp_path)

    def install(settings, failure=0):
        commands = []

        def run(command, env=None, **_):
            commands.append((command, env))
            return subprocess.CompletedProcess(command, failure, settings)

        monkeypatch.setattr(subprocess, "run", run)
        return with_uv(["pip"], REPOSITORY / "requirements.lock", []), commands[1:]

    return install


def test_uv_is_pinned_and_uses_the_index_that_pip_would(install, tmp_path):
    settings = ":env:.index-url='https://b.test/'\nglobal.index-url='https://a.test/'\n"
    done, commands = install(settings)
    assert done and commands[-1][1]["UV_DEFAULT_INDEX"] == "https://b.test/"
    assert all("--require-hashes" in command for command, _ in commands)
    name, *hashes = (tmp_path / "uv.lock").read_text().splitlines()
    assert name.startswith("uv==") and hashes and all("--hash=" in line for line in hashes)


def test_pip_does_it_where_uv_cannot(install):
    assert install("global.no-index='true'\n") == (False, [])
    assert not install("", failure=1)[0]
