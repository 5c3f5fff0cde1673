"""The package as others get it. These tests use npm's and pip's registries."""

import json
import shutil
import subprocess
import sys
import venv
import zipfile

import pytest

from courses.folders import BUILT_IN_FOLDER
from tests.live_site import CODE_FOLDER, PROJECT, SOLUTION, Site


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """What a fresh clone would hold if the working tree were committed."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=PROJECT).splitlines():
        if (PROJECT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, folder / name)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false")
    for arguments in (["init"], ["add", "."], ["commit", "--message=Test"]):
        run(*git, *arguments, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, repository)  # by way of the source archive
    return next(folder.glob("*.whl"))


@pytest.mark.thorough
def test_the_wheel_holds_the_licences_of_what_it_bundles(wheel):
    with zipfile.ZipFile(wheel) as archive:
        notices = archive.read(next(name for name in archive.namelist() if name.endswith("NPM-LICENSES.txt"))).decode()

    assert all(text in notices for text in ("quickjs-wasi", "@codemirror/view", "SIL OPEN FONT LICENSE"))


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.thorough
def test_every_command_works_once_installed_with_no_node_and_no_checkout(source, wheel, repository, tmp_path):
    venv.create(tmp_path / "venv")
    programs = tmp_path / "venv/bin"
    requirement = {"wheel": wheel, "git": f"git+{repository.as_uri()}"}[source]
    run(sys.executable, "-m", "pip", "--python", programs / "python", "install", "--no-compile", requirement)
    site = Site(tmp_path, looplab=[programs / "looplab"], cwd=tmp_path, PATH=str(programs))
    (tmp_path / "answer.js").write_text(SOLUTION)
    (tmp_path / "hello.js").write_text("setTimeout(() => console.log(6 * 7));")
    (tmp_path / "config.py").write_text("raise SystemExit('a file of the user was imported')")

    assert "42" in site.run("simulate", "hello.js").stdout
    assert site.run("simulate", "hello.js", "--html", "hello.html").returncode == 0
    assert "data:font/woff2" in (tmp_path / "hello.html").read_text()
    assert json.loads(site.run("grade", CODE_FOLDER, "answer.js", "--json").stdout)["score"] == 1
    with site.running():
        site.add_user("ada")
        student = site.visitor("ada")
        assert student.verdict(student.submit_code(SOLUTION)) == "correct"
        assert "cm-editor" in student.get("/static/editor.js")
        assert "Four queues" in student.get("/playground/")
    (installed,) = programs.parent.glob("lib/*/site-packages/courses/content")
    assert files_in(installed) == files_in(BUILT_IN_FOLDER)
    verified = site.run("verify", installed / CODE_FOLDER.relative_to(BUILT_IN_FOLDER))
    assert verified.returncode == 0, verified.stdout


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def test_a_checkout_without_node_says_so_in_one_line(repository, tmp_path):
    done = Site(tmp_path, cwd=repository, PATH=str(tmp_path)).run("serve", "--port", 0)

    assert done.returncode == 1
    assert done.stderr.startswith("Building Looplab needs Node 20")
    assert len(done.stderr.splitlines()) == 1
