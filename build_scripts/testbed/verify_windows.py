"""Install, use, upgrade and remove the Windows packages in a fresh Wine prefix that has no Python."""

import json
import shutil
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path

import product
from environment import install_missing, run
from windows.setup import write_setup

from testbed.display import virtual_display, wait_for, xdotool
from testbed.expectations import expect, expect_checksum, expect_contents, expect_self_test
from testbed.wine import TOOLS, Wine

LARGEST_INSTALLER = 130e6
ENTRY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\MedEval"
CONSOLE, WINDOWED, UNINSTALLER = f"{product.CONSOLE}.exe", f"{product.WINDOWED}.exe", "MedEval-Uninstall.exe"


def verify_windows(evidence: Path) -> None:
    tools = {"xdotool": "xdotool", "import": "imagemagick", "pdftotext": "poppler-utils", "makensis": "nsis"}
    install_missing(TOOLS | tools)
    for package in (product.SETUP, product.MSI, product.PORTABLE):
        expect_checksum(package)
    size = product.SETUP.stat().st_size
    expect(size <= LARGEST_INSTALLER, f"the installer is at most 130 MB ({size / 1e6:.1f} MB)")
    with (
        tempfile.TemporaryDirectory() as name,
        virtual_display() as display,
        Wine(Path(name, "prefix"), display).in_taiwan() as wine,
    ):
        expect(not list(wine.drive.rglob("python*")), "the prefix has no Python")
        _verify_installer(wine, evidence, Path(name))
        _verify_msi(wine)
        with zipfile.ZipFile(product.PORTABLE) as archive:
            archive.extractall(wine.drive / "隨身碟")
        _self_test(wine, wine.drive / "隨身碟" / "MedEval", "the portable zip")


def _verify_installer(wine: Wine, evidence: Path, scratch: Path) -> None:
    before, folder = _files(wine), wine.drive / "醫院 軟體" / "MedEval"
    # NSIS takes everything after /D= as the folder, and it must not be quoted.
    where = f"/D={wine.path(folder)}".split(" ")
    expect(wine.start(product.SETUP, "/S", "/DESKTOP", *where).wait() == 0, "it installs silently")
    expect_contents(folder)
    shortcuts = [path for path in _files(wine) - before if path.name == "MedEval.lnk"]
    expect({path.parent.name for path in shortcuts} == {"Programs", "Desktop"}, "both shortcuts are there", shortcuts)
    expect(product.VERSION in wine.run("reg", "query", ENTRY).stdout, "it is listed under installed apps")
    _self_test(wine, folder, "the installed program", "--lang", "zh-TW", "--pdf", wine.path(evidence / "self-test.pdf"))

    table, report = folder / "我的 資料.csv", folder / "我的 報告.pdf"  # a user's files, where removal could reach them
    study = folder / "我的 研究.medeval"
    example = (product.ROOT / "resources" / "examples" / "invented_chest_xray.csv").read_text(encoding="utf-8")
    table.write_bytes(example.replace("pneumonia_on_CT", "診斷").replace("AI_score", "模型分數").encode("cp950"))
    words = ["evaluate", wine.path(table), "--truth", "診斷", "--score", "模型分數", "--lang", "zh-TW", "--json", "-"]
    evaluated = wine.run(folder / CONSOLE, *words, "--pdf", wine.path(report), "--save", wine.path(study))
    expect(
        evaluated.returncode == 0 and json.loads(evaluated.stdout)["rows"]["read"] == 1200,
        "it evaluates a Big5 file",
        evaluated,
    )
    text = subprocess.run(["pdftotext", report, "-"], capture_output=True, text=True, check=True).stdout
    expect("敏感度" in text and "模型分數" in text, "its Chinese PDF can be searched", text)
    shutil.copy(report, evidence / "report.pdf")
    _verify_readers(wine, folder)

    settings = _use_window(wine, shortcuts[0], study, evidence)
    kept = settings.read_bytes()
    _verify_upgrade(wine, folder, scratch)
    expect(
        settings.read_bytes() == kept and all(path.exists() for path in shortcuts), "settings and shortcuts are kept"
    )

    wine.start(folder / UNINSTALLER, "/S").wait()
    wait_for("the uninstaller", lambda: not (folder / UNINSTALLER).exists())
    left = _files(wine) - before
    expect(left == {table, report, study, settings}, "only the user's files and settings are left", left)
    expect(set(folder.iterdir()) == {table, report, study}, "no empty folder is left")
    keys = (ENTRY, r"HKCU\Software\Classes\.medeval", r"HKCU\Software\Classes\MedEval.Study")
    expect(all(wine.run("reg", "query", key).returncode for key in keys), "its registry entries are gone")


def _verify_readers(wine: Wine, folder: Path) -> None:
    """The fifteen patients as an SPSS file, and in two parts. On Windows no shell expands a pattern."""
    resources, exports = product.ROOT / "resources", wine.drive / "匯出 資料"
    exports.mkdir()
    shutil.copyfile(resources / "self_test" / "fifteen.sav", exports / "十五 人.sav")
    header, *rows = (resources / "examples" / "invented_fifteen_patients.csv").read_bytes().splitlines(keepends=True)
    with zipfile.ZipFile(exports / "全部.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in (("月份_1.csv", rows[:8]), ("月份_2.csv", rows[8:])):
            (exports / name).write_bytes(b"".join([header, *part]))
            archive.write(exports / name, name)
    words = ["--truth", "truth", "--score", "score", "--threshold", "0.5", "--json", "-"]
    for name, what in (("十五 人.sav", "an SPSS file"), ("月份_*.csv", "a pattern of files"), ("全部.zip", "a zip")):
        evaluated = wine.run(folder / CONSOLE, "evaluate", wine.path(exports / name), *words)
        counts = evaluated.returncode == 0 and json.loads(evaluated.stdout)["models"][0]["counts"]
        expect(counts == {"tp": 6, "fn": 1, "fp": 2, "tn": 6}, f"it reads {what}", evaluated)
    shutil.rmtree(exports)


def _use_window(wine: Wine, shortcut: Path, study: Path, evidence: Path) -> Path:
    """Starts it from its shortcut, and by a study, in which it drags and saves. Gives its settings file."""
    display = wine.environment["DISPLAY"]

    def window(title: str) -> str:
        return xdotool(display, "search", "--onlyvisible", "--name", title)

    def quit_window(title: str) -> None:
        xdotool(display, "key", "ctrl+q")
        wait_for("the window to close", lambda: not window(title))
        time.sleep(3)

    wine.start("start", "/unix", shortcut)
    wait_for("the empty window", lambda: window("^MedEval$"))
    time.sleep(3)
    refused = wine.start(product.SETUP, "/S").wait()
    expect(refused == 5, "it starts from its shortcut, and the installer notices the running copy", refused)
    quit_window("^MedEval$")
    saved = study.read_bytes()
    _double_click(wine, study)
    wait_for("the study in the window", lambda: window(r"\.medeval"))
    time.sleep(4)
    xdotool(display, "mousemove", "700", "280", "mousedown", "1", "sleep", "0.3", "mousemove", "740", "280")
    xdotool(display, "sleep", "0.3", "mouseup", "1", "key", "ctrl+s")
    wait_for("the study to be saved", lambda: study.read_bytes() != saved)
    time.sleep(2)
    run("import", "-display", display, "-window", "root", evidence / "window.png")
    quit_window(r"\.medeval")
    (settings,) = wine.drive.glob("users/*/AppData/Roaming/MedEval/settings.ini")
    expect("recent=" in settings.read_text(), "a study opens by its association, is changed and is saved")
    return settings


def _double_click(wine: Wine, file: Path) -> None:
    """Windows merges the user's associations with the machine's. Wine does not, so they are copied for a moment."""
    for name in (".medeval", "MedEval.Study"):
        wine.run("reg", "copy", rf"HKCU\Software\Classes\{name}", rf"HKLM\Software\Classes\{name}", "/s", "/f")
    wine.start("start", "/unix", file).wait()
    for name in (".medeval", "MedEval.Study"):
        wine.run("reg", "delete", rf"HKLM\Software\Classes\{name}", "/f")


def _verify_upgrade(wine: Wine, folder: Path, scratch: Path) -> None:
    """Through another version, made by the same script, that has a library which this one lacks."""
    installed, other = set(folder.rglob("*")), scratch / "other" / "MedEval"
    (other / "_internal" / "stale").mkdir(parents=True)
    (other / "_internal" / "stale" / "stale.dll").write_text("stale")
    shutil.copy(folder / WINDOWED, other)
    icon = product.WORK / "windows" / "work" / "MedEval.ico"
    write_setup(other, icon, "0.0.1", scratch / "Other-Setup.exe", "zlib")
    wine.start(scratch / "Other-Setup.exe", "/S").wait()
    expect((folder / "_internal" / "stale").exists() and not (folder / CONSOLE).exists(), "another version replaces it")
    expect(wine.start(product.SETUP, "/S").wait() == 0, "it upgrades that version in place")
    expect(set(folder.rglob("*")) == installed, "no stale library is left", set(folder.rglob("*")) ^ installed)
    _self_test(wine, folder, "the upgraded program")


def _verify_msi(wine: Wine) -> None:
    before, folder = _files(wine), wine.drive / "Program Files" / "MedEval"
    expect(wine.start("msiexec", "/i", wine.path(product.MSI), "/qn").wait() == 0, "the MSI installs silently")
    shortcuts = [path for path in _files(wine) - before if path.name == "MedEval.lnk"]
    expect(
        [path.is_relative_to(wine.drive / "ProgramData") for path in shortcuts] == [True], "for all users", shortcuts
    )
    command = wine.run("reg", "query", r"HKLM\Software\Classes\MedEval.Study\shell\open\command").stdout
    expect(rf"Program Files\MedEval\{WINDOWED}" in command, "with the association of studies", command)
    _self_test(wine, folder, "the MSI's program")
    wine.start("msiexec", "/x", wine.path(product.MSI), "/qn").wait()
    expect(_files(wine) == before, "removing the MSI leaves no file", _files(wine) ^ before)


def _self_test(wine: Wine, folder: Path, which: str, *words: str) -> None:
    expect_self_test(wine.run(folder / CONSOLE, "self-test", "--json", "-", *words), which)


def _files(wine: Wine) -> set[Path]:
    """Apart from Windows' own, and the copy of itself that an NSIS uninstaller runs from until the next restart."""
    files = (path for path in wine.drive.rglob("*") if path.is_file())
    return {
        path
        for path in files
        if not path.is_relative_to(wine.drive / "windows") and not path.parent.name.startswith("~nsu")
    }
