"""`touche site` as far as it goes without the network: what it refuses, what it keeps, and what it tells students."""

import contextlib
import json
import random
import re
import shutil
import subprocess
import sys
import urllib.request
import zipfile
from pathlib import Path, PurePosixPath

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.browser.servers import free_port
from tests.hosts.site_visits import own_lesson
from touche_widget import cli
from touche_widget.course import handouts
from touche_widget.errors import ToucheError
from touche_widget.support.extras import require
from touche_widget.support.pyodide import programs, runtime, wheels
from touche_widget.website import building, choices, first_page, folder, own_files, serving
from touche_widget.website.notebooks import SiteNotebook


def write(place, files):
    for name, text in files.items():
        (place / name).parent.mkdir(parents=True, exist_ok=True)
        (place / name).write_text(text, encoding="utf-8")
    return place


def read(place):
    files = (file for file in place.rglob("*") if file.is_file() and file.name != folder.RECEIPT)
    return {file.relative_to(place).as_posix(): file.read_text(encoding="utf-8") for file in files}


def notebook(place, *cells):
    nbformat.write(new_notebook(cells=list(cells)), place / "own.ipynb")
    return SiteNotebook(place / "own.ipynb")


def pyodide_with(place, python="3.14.2", **needs):
    """A folder that looks like Pyodide's full distribution, with empty files."""
    needs = dict.fromkeys([*runtime.FOR_THE_KERNEL, *wheels.FROM_PYODIDE], ()) | needs
    packages = {
        name: {"file_name": f"{name}.whl", "version": "1", "depends": its, "imports": [f"{name}_module"]}
        for name, its in needs.items()
    }
    lock = {"info": {"python": python, "abi_version": "2026_0"}, "packages": packages}
    files = dict.fromkeys([*runtime.RUNTIME_FILES, *(f"{name}.whl" for name in needs)], "")
    return write(place, files | {runtime.LOCK: json.dumps(lock)})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("mine", "mine is not empty"),
        (".", "is not empty"),
        ("mine --serve --no-browser --port {port}", "mine is not empty"),
        ("mine/notes.txt", "is not a folder"),
        ("new --add nothing.ipynb", "nothing.ipynb does not exist"),
        ("new --add mine/broken.ipynb", "broken.ipynb cannot be read as a notebook"),
        ("new --add mine/list.ipynb", "list.ipynb cannot be read as a notebook"),
        ("new --add mine/Play.ipynb", "has a play.ipynb already"),
        ("mine --add mine/notes.txt", "inside the site"),
        ("new --lessons 0", "0 is no lesson"),
        ("new --lessons 3-1", "3-1 is no lesson"),
        ("new --lessons 1-12", "numbers from 1 to 10"),
        ("new --lessons loops", "loops is no lesson"),
        ("new --lessons 1 nothing.ipynb", "nothing.ipynb does not exist"),
        ("new --lessons 2 mine/02-loops.ipynb", "has its model answers in it"),
        ("new --add mine/own.ipynb", "has its model answers in it"),
        ("new --add mine/source.md", "has its model answers in it"),
        ("new --add mine/50%.txt", "name with % in it"),
        ("new --lessons mine/02-loops.ipynb", "has its model answers in it"),
        ("new --add mine/02-loops.ipynb", "has its model answers in it"),
        ("new --remove notes.txt", "has no notes.txt to remove"),
        ("new --pyodide mine", "it has no pyodide.mjs"),
        ("new --pyodide old", "has Python 3.12.1"),
        ("new --offline", "Install Node.js"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(tmp_path, monkeypatch, capsys, arguments, cause):
    write(tmp_path / "mine", {"notes.txt": "a", "broken.ipynb": "{", "list.ipynb": "[]", "Play.ipynb": "{}"})
    write(tmp_path / "mine", {"source.md": "```python\ncheck = Checks(1)\nsize = $7$\n```", "50%.txt": ""})
    nbformat.write(
        new_notebook(cells=[new_code_cell("Checks(1)\n### BEGIN SOLUTION")]), tmp_path / "mine" / "02-loops.ipynb"
    )
    notebook(tmp_path / "mine", new_code_cell("Checks(1)", metadata={"nbgrader": {"solution": True}}))
    pyodide_with(tmp_path / "old", python="3.12.1")
    before = read(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SystemExit) as stop:
        cli.main(["site", *arguments.format(port=free_port()).split()])
    assert cause in f"{stop.value.code} {capsys.readouterr().err}"
    assert read(tmp_path) == before
    assert not Path("new").exists()


def test_a_missing_extra_gives_the_install_line(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlite_pyodide_kernel", None)
    with pytest.raises(SystemExit, match=re.escape('pip install ".[site]"')):
        cli.main(["site", str(tmp_path)])


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import not_there", "ModuleNotFoundError: No module named 'not_there'"),
        ("import extra_part", "No module named 'extra_part'"),
        ("raise ImportError('DLL load failed')", "ImportError: DLL load failed"),
        ("raise ValueError('numpy.dtype size changed')", "ValueError: numpy.dtype size changed"),
    ],
)
def test_an_extra_that_is_installed_but_fails_to_import_is_quoted(tmp_path, monkeypatch, code, cause):
    monkeypatch.syspath_prepend(write(tmp_path, {"extra/__init__.py": code}))
    with pytest.raises(ImportError, match=f"It is installed, but .*{cause}"):
        require("extra.part", "site")
    with pytest.raises(ImportError, match="is not installed"):
        require("absent.part", "site")


def test_a_program_that_fails_is_quoted():
    with pytest.raises(programs.ProgramFailed, match=r"Could not fetch it\. .*\nno network"):
        programs.run("fetch it", sys.executable, "-c", "exit('no network')")


def test_a_new_site_takes_the_place_of_the_old_one_and_of_nothing_else(tmp_path):
    site = write(tmp_path / "site", {".git/HEAD": "main"})
    folder.publish(write(tmp_path / "one", {"index.html": "1", "files/solutions/a.ipynb": "answers"}), site)
    write(site, {"CNAME": "school"})
    folder.publish(write(tmp_path / "two", {"index.html": "2", "files/b.ipynb": "b"}), site)
    assert read(site) == {".git/HEAD": "main", "CNAME": "school", "index.html": "2", "files/b.ipynb": "b"}
    assert not (site / "files" / "solutions").exists()


@pytest.mark.parametrize("name", ["index.html", "files/b.ipynb", "files/solutions/a.ipynb"])
def test_what_a_teacher_wrote_in_the_site_is_not_lost(tmp_path, name):
    site = tmp_path / "site"
    folder.publish(write(tmp_path / "one", {"index.html": "1", "files/solutions/a.ipynb": "answers"}), site)
    before = read(write(site, {name: "mine"}))
    with pytest.raises(ToucheError, match=Path(name).name):
        folder.publish(write(tmp_path / "two", {"index.html": "2", "files/b.ipynb": "b"}), site)
    assert read(site) == before


def test_a_site_that_was_cut_short_can_be_made_again(tmp_path, monkeypatch):
    site, copy = tmp_path / "site", shutil.copyfile
    folder.publish(write(tmp_path / "one", {"a": "1", "b": "1"}), site)

    def until_the_disk_is_full(original, new):
        if original.name == "b":
            Path(new).write_text("half")
            raise OSError("No space left")
        return copy(original, new)

    with monkeypatch.context() as patch, contextlib.suppress(OSError):
        patch.setattr(shutil, "copyfile", until_the_disk_is_full)
        folder.publish(write(tmp_path / "two", {"a": "2", "b": "2"}), site)
    assert (read(site)["a"], read(site)["b"]) == ("2", "1")
    folder.publish(write(tmp_path / "three", {"a": "3", "b": "3"}), site)
    assert read(site) == {"a": "3", "b": "3"}


@pytest.fixture
def quick_site(tmp_path, monkeypatch):
    """The command, with nothing downloaded and no JupyterLite. It gives the notebooks that the first page links to."""

    def only_the_files(project, built, kernel):
        write(built, {"jupyter-lite.json": json.dumps({"jupyter-config-data": kernel})})
        shutil.copytree(project / "files", built / "files")

    monkeypatch.setattr(building, "_gather_wheels", lambda into, _: into.mkdir(parents=True) or [])
    monkeypatch.setattr(building, "_run_jupyterlite", only_the_files)
    course = ["demo", "play", "questions", *(f"{part}/0{n}-ours" for part in ("lessons", "solutions") for n in "123")]
    empty = nbformat.writes(new_notebook())
    monkeypatch.setattr(handouts, "NOTEBOOKS", write(tmp_path / "course", {f"{name}.ipynb": empty for name in course}))
    write(tmp_path / "4b", dict.fromkeys(["a.ipynb", "b.ipynb", "c.ipynb", "new/c.ipynb", "02-Ours.ipynb"], empty))
    monkeypatch.chdir(tmp_path / "4b")

    def run(*arguments, site="www"):
        cli.main(["site", str(site), *map(str, arguments)])
        return re.findall(r'path=([^"]+)\.ipynb', Path(site, "index.html").read_text(encoding="utf-8"))[2:]

    return run


@pytest.mark.parametrize("seed", range(3))
def test_week_by_week_the_site_has_what_was_chosen_in_that_order_and_no_other_solution(quick_site, seed):
    rng = random.Random(seed)
    names = {"1": "lessons/01-ours", "2": "lessons/02-ours", "3": "lessons/03-ours", "a.ipynb": "a", "b.ipynb": "b"}
    lessons, added, solved = rng.sample(list(names), 2), [], set()
    quick_site("--lessons", *lessons)
    for step in rng.sample(["lessons", "add", "remove", "solutions", "no-solutions", "nothing"] * 2, 12):
        arguments = []
        if step == "lessons":
            lessons = rng.sample(list(names), rng.randint(3, 5))
            arguments = ["--lessons", *lessons]
        elif step == "add":
            added, arguments = ["c"], ["--add", rng.choice(["c.ipynb", "new/c.ipynb"])]
        elif step == "remove":
            arguments = ["--remove", lessons.pop(rng.randrange(len(lessons)))]
        elif step != "nothing":
            solved, arguments = {each for each in lessons if each.isdigit() and step == "solutions"}, [f"--{step}"]
        solved &= set(lessons)
        expected = [*map(names.get, lessons), *added, *(f"solutions/0{n}-ours" for n in lessons if n in solved)]
        assert quick_site(*arguments) == expected
        assert folder.published(Path("www")) == {f"{name}.ipynb" for name in [*expected, "demo", "play"]}


@pytest.mark.parametrize("words", ["1-3", "1 2 3", "1,2,3", "1, 2, 3", "01 02–03", "1-2 2-3"])
def test_lessons_are_chosen_as_people_type_them(quick_site, words):
    assert quick_site("--lessons", *words.split()) == [f"lessons/0{n}-ours" for n in "123"]


def test_an_own_lesson_with_the_name_of_ours_takes_its_place_and_has_no_solution(quick_site):
    assert quick_site("--lessons", "02-Ours.ipynb", "1", "--solutions") == [
        "lessons/02-ours",
        "lessons/01-ours",
        "solutions/01-ours",
    ]


@pytest.mark.parametrize("words", ["1-3 02-Ours.ipynb", "1 02-Ours.ipynb 2 3", "all 02-Ours.ipynb"])
def test_an_own_lesson_also_takes_the_place_of_ours_in_a_range(quick_site, capsys, words):
    nbformat.write(new_notebook(cells=[new_markdown_cell("# Mine")]), "02-Ours.ipynb")
    assert quick_site("--lessons", *words.split())[:3] == [f"lessons/0{n}-ours" for n in "123"]
    assert SiteNotebook(Path("www/files/lessons/02-ours.ipynb")).title == "Mine"
    assert "02-ours.ipynb  (yours)" in capsys.readouterr().out


def test_a_built_lesson_brings_its_files_and_its_solution_and_another_notebook_brings_nothing(quick_site):
    def published(*arguments):
        quick_site(*arguments)
        return folder.published(Path("www")) - {"demo.ipynb", "play.ipynb"}

    _, lesson = own_lesson(Path("own"), {"data/x.csv": b"1"})
    write(lesson.parent, {"marks.csv": ""})
    notebook(lesson.parent, new_code_cell("open('marks.csv')"))
    alone = {"pawns.ipynb", "data/x.csv"}
    assert published("--lessons", lesson) == alone
    assert published("--solutions") == alone | {f"solutions/{name}" for name in alone}
    in_place = shutil.copy(lesson, lesson.with_name("02-ours.ipynb"))
    assert published("--lessons", in_place) == {"lessons/02-ours.ipynb", "lessons/data/x.csv", "data/x.csv"}
    assert published("--lessons", lesson.with_name("own.ipynb"), "--add", lesson) == alone | {"own.ipynb"}
    with pytest.raises(SystemExit, match=r"needs data/x\.csv, which is not beside it"):
        quick_site("--add", shutil.copy(lesson, "."))


def test_the_choices_hold_from_any_folder_and_after_a_move_and_a_lost_file_is_named(quick_site, tmp_path, monkeypatch):
    quick_site("--lessons", "a.ipynb", "--add", "b.ipynb", "--pyodide", pyodide_with(Path("pyodide")))
    monkeypatch.chdir(tmp_path)
    site = (tmp_path / "4b").rename(tmp_path / "5b") / "www"
    assert quick_site(site=site) == ["a", "b"]
    assert (site / "static" / "pyodide").is_dir()
    assert tmp_path.name not in (site / choices.FILE).read_text(encoding="utf-8")
    (site.parent / "b.ipynb").unlink()
    with pytest.raises(SystemExit, match=r'not there any more.*--remove "b\.ipynb"'):
        quick_site(site=site)
    assert quick_site("--remove", "b.ipynb", "--no-offline", site=site) == ["a"]
    assert not (site / "static").exists()


@pytest.mark.parametrize("text", ["", "[]", '{"lessons": 3}', '{"lessons": ["12"]}', '{"added": [1]}', '{"x": 1}'])
def test_damaged_choices_are_named_and_can_be_given_again(quick_site, text):
    quick_site()
    Path("www", choices.FILE).write_text(text)
    with pytest.raises(SystemExit, match="is damaged"):
        quick_site()
    Path("www", choices.FILE).unlink()
    assert quick_site("--lessons", "3") == ["lessons/03-ours"]


def test_own_folders_keep_their_names_without_hidden_files_or_the_site(tmp_path):
    own = write(tmp_path / "4b", dict.fromkeys(["a.ipynb", "data/b.csv", ".git/c", "site/index.html"], ""))
    files = handouts.with_own({}, [own, own / "a.ipynb", own / "a.ipynb"], but_not=own / "site")
    assert list(map(str, files)) == ["4b/a.ipynb", "4b/data/b.csv", "a.ipynb"]


def test_our_wheel_has_the_code_the_board_and_the_lessons_sources_but_no_solution(tmp_path, monkeypatch):
    installed = ["__init__.py", "static/widget.js", "notebooks/solutions/a.ipynb", "__pycache__/a.pyc"]
    monkeypatch.setattr(own_files, "PACKAGE", write(tmp_path / "package", dict.fromkeys(installed, "")))
    notebooks = write(own_files.PACKAGE / "notebooks", {"source/02-loops.md": "", "source/demo.md": ""})
    monkeypatch.setattr(handouts, "NOTEBOOKS", notebooks)
    first = own_files.own_wheel(tmp_path)
    with zipfile.ZipFile(first) as wheel:
        assert [name for name in wheel.namelist() if ".dist-info" not in name] == [
            "touche_widget/__init__.py",
            "touche_widget/static/widget.js",
            "touche_widget/notebooks/source/02-loops.md",
        ]
    assert own_files.own_wheel(tmp_path) == first
    write(own_files.PACKAGE, {"__init__.py": "mended"})
    assert own_files.own_wheel(tmp_path) != first


def test_the_libraries_can_write_a_page_without_compiled_code_and_none_is_left_open(tmp_path, monkeypatch):
    def download(wishes, place):
        with zipfile.ZipFile(place / "made_up-1-py3-none-any.whl", "w") as wheel:
            wheel.writestr("made_up-1.dist-info/METADATA", "Name: made-up\nRequires-Dist: MarkupSafe>=2\n")
        assert wishes == ["made-up"]
        return {"made-up": Path(wheel.filename)}

    monkeypatch.setattr(wheels, "download", download)
    monkeypatch.setattr(wheels, "own_requirements", lambda: [("made-up", "made-up")])
    wheel = wheels.libraries(tmp_path)["markupsafe"]
    assert [file.path for file in psutil.Process().open_files() if file.path.endswith(".whl")] == []
    program = f"import sys; sys.path.append({str(wheel)!r}); import markupsafe; print(markupsafe.escape('<'))"
    assert subprocess.check_output([sys.executable, "-IS", "-c", program], text=True) == "&lt;\n"


def test_of_a_full_pyodide_only_what_is_needed_goes_in(tmp_path):
    pyodide_with(tmp_path / "pyodide", learn=["science"], science=["numpy"], unused=[])
    had = runtime.Runtime(tmp_path).copy(tmp_path / "site", ["learn_module", "unknown"])
    listed = set(json.loads((tmp_path / "site" / runtime.LOCK).read_text())["packages"])
    assert had == {"learn_module"}
    assert listed == {"learn", "science", *runtime.FOR_THE_KERNEL, *wheels.FROM_PYODIDE}
    assert {file.stem for file in (tmp_path / "site").glob("*.whl")} == listed


def test_only_imports_that_must_succeed_count(tmp_path):
    cells = [
        "%time 1\nimport os, scipy.signal as s",
        "from sklearn.tree import export_text",
        "try:\n    import optional\nexcept ImportError:\n    pass",
        "%%writefile bot.py\nimport elsewhere",
        "def broken(:",
    ]
    assert notebook(tmp_path, *map(new_code_cell, cells)).imports() == {"scipy", "sklearn"}


def test_a_notebook_that_lacks_a_library_says_so_first_and_when_it_is_run(tmp_path):
    own = notebook(tmp_path, new_code_cell("import nowhere"))
    copy = nbformat.reads(own.for_the_browser(PurePosixPath("own.ipynb"), {"nowhere": "no-where"}), 4)
    nbformat.validate(copy)
    notice, stop, original = copy.cells
    assert notice.source.startswith("**This notebook needs no-where,")
    assert original.source == "import nowhere"
    with pytest.raises(ImportError, match="needs no-where"):
        exec(stop.source)


def test_titles_and_names_stay_text_on_the_first_page(tmp_path):
    title = notebook(tmp_path, new_markdown_cell("Hello\n\n# <b>Q&A</b> for $5")).title
    page = first_page.first_page({PurePosixPath('a "b" & #1.ipynb'): title}, [], {}, guide=False, edition="1")
    assert '?path=a%20%22b%22%20%26%20%231.ipynb">&lt;b&gt;Q&amp;A&lt;/b&gt; for $5</a>' in page


def test_serve_shows_a_site_as_it_is_on_localhost(tmp_path):
    folder.publish(write(tmp_path / "built", {"pyodide.mjs": "offline"}), tmp_path / "site")
    port = free_port()
    command = [sys.executable, "-m", "touche_widget", "site", tmp_path / "site", "--serve", "--no-browser"]
    with subprocess.Popen([*command, f"--port={port}"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert f"http://127.0.0.1:{port}/" in server.stdout.readline()
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with opener.open(f"http://127.0.0.1:{port}/pyodide.mjs") as answer:
                assert (answer.headers["Content-Type"], answer.read()) == ("text/javascript", b"offline")
            with pytest.raises(ToucheError, match="Choose another with --port"):
                serving.server(tmp_path, port)
        finally:
            server.terminate()
