"""Put it on my badge: the page and `pencilbadge install` must leave the same drive."""

import base64
import functools
import shutil

import pytest
from playwright.sync_api import expect

import browser
import hosting
from pencil.store import slots
from pencilbadge.cli import main
from pencilbadge.portable import installing
from pencilbadge.release import build
from pencilbadge.release.install import zipped

chromium, page, host = browser.chromium, browser.page, hosting.host
real_release = functools.cache(build.drive_files)

# The folder is the browser's own, with the same handles as one that a user picks.
FILL = """async (files) => {
    const top = await navigator.storage.getDirectory();
    await top.removeEntry("CIRCUITPY", { recursive: true }).catch(() => {});
    const root = await top.getDirectoryHandle("CIRCUITPY", { create: true });
    window.showDirectoryPicker = async () => root;
    for (const [path, text] of files) {
        const parts = path.split("/"), name = parts.pop();
        let folder = root;
        for (const part of parts) folder = await folder.getDirectoryHandle(part, { create: true });
        const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
        await stream.write(Uint8Array.fromBase64(text));
        await stream.close();
    }
}"""
READ = """async () => {
    const found = {};
    const walk = async (folder, under) => {
        for await (const [name, entry] of folder.entries()) {
            const file = entry.kind === "file" && (await entry.getFile());
            found[under + name] = file ? new Uint8Array(await file.arrayBuffer()).toBase64() : null;
            if (!file) await walk(entry, `${under}${name}/`);
        }
    };
    await walk(await showDirectoryPicker(), "");
    return found;
}"""
FAIL_AFTER = """(writes) => {
    const { prototype } = FileSystemWritableFileStream, { close } = prototype;
    prototype.close = async function () {
        if (writes--) return close.call(this);
        prototype.close = close;
        await this.abort();
        throw new DOMException("unplugged", "NotFoundError");
    };
}"""
# Each new folder and each written file gets a twin of 4 KB.
AS_ON_A_MAC = """() => {
    const folders = FileSystemDirectoryHandle.prototype, files = FileSystemFileHandle.prototype;
    const { getDirectoryHandle, getFileHandle, removeEntry } = folders, { createWritable } = files;
    window.twins = { made: 0, now: 1, most: 0 };
    const exists = (found) => found.then(() => true, () => false);
    async function makeTwin(folder, name) {
        if (await exists(getFileHandle.call(folder, `._${name}`))) return;
        const twin = await getFileHandle.call(folder, `._${name}`, { create: true });
        const stream = await createWritable.call(twin);
        await stream.write(new Uint8Array(4096));
        await stream.close();
        twins.made++;
        twins.most = Math.max(twins.most, ++twins.now);
    }
    folders.getDirectoryHandle = async function (name, options) {
        const isNew = options?.create && !(await exists(getDirectoryHandle.call(this, name)));
        if (isNew) await makeTwin(this, name);
        return getDirectoryHandle.call(this, name, options);
    };
    folders.getFileHandle = async function (name, options) {
        if (options?.create) await makeTwin(this, name);
        return getFileHandle.call(this, name, options);
    };
    folders.removeEntry = async function (name, options) {
        await removeEntry.call(this, name, options);
        if (name.startsWith("._")) twins.now--;
        else await this.removeEntry(`._${name}`).catch(() => {});
    };
}"""

BOOT = {"boot_out.txt": b"Adafruit CircuitPython 10.2.1 on a day\r\nBoard ID:pybadge\r\n\xff"}
OLD = {"code.py": b"old", "boot.py": b"boot", "games/chess/rules.mpy": b"1", "lib/a/b.mpy": b"2"}
NEW = {"code.py": b"new", "boot.py": b"boot", "games/chess.mpy": b"3", "lib/a/c.mpy": b"4"}
OWNERS = {
    "code.py": b"mine",
    "code.txt": b"older still",
    "a/deep/x.py": b"would be imported first",
    "words/pets.txt": b"otter",
    slots.FILE: b"PBSV and the rest",
    "settings.toml": b"\xef\xbb\xbfA = 1\r\nCIRCUITPY_PYSTACK_SIZE=0x800 # deep\r\n[wifi]\r\n",
}
DRIVES = {
    "the owner's": BOOT | OWNERS,
    "an older release": BOOT
    | OLD
    | {installing.MANIFEST: installing.manifest(OLD), "games/chess/._rules.mpy": b"twin"},
    "a release that was changed": BOOT
    | OLD
    | {installing.MANIFEST: installing.manifest(OLD), "code.py": b"!", "games/chess/x": b"mine"}
    | {"before-pencilbadge/code.py": b"first"},
    "CircuitPython 8": {"boot_out.txt": b"CircuitPython 8.2.10\nBoard ID:pybadge"} | OWNERS,
    "another board": {"boot_out.txt": b"CircuitPython 9.0.0\nBoard ID:pybadge_airlift"},
    "a bootloader": {"INFO_UF2.TXT": b"UF2"},
    "a camera": {"holiday.jpg": b""},
    "UTF-16 settings": BOOT | {"settings.toml": "A = 1".encode("utf-16")},
}


class Panel:
    def __init__(self, page, host, release=None):
        if release:
            (host.folder / host.release / "site/pencilbadge.zip").write_bytes(zipped(release))
        self.page = page
        hosting.Visitor(page, host.address).open("Put it on my badge")

    def fill(self, files):
        self.page.evaluate(FILL, [[n, base64.b64encode(d).decode()] for n, d in files.items()])

    def install(self):
        button = self.page.get_by_role("button", name="Choose CIRCUITPY")
        button.click()
        expect(self.page.locator("#install-said p").first).to_be_visible()
        expect(button).to_be_enabled()
        return self.page.locator("#install-said p").all_inner_texts()

    def contents(self):
        found = self.page.evaluate(READ)
        return {
            name: text if text is None else base64.b64decode(text) for name, text in found.items()
        }


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """What the command says, and leaves on the drive. A folder's contents are None."""

    def install(files, release):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(build, "drive_files", lambda: release)
        drive = tmp_path / "CIRCUITPY"
        shutil.rmtree(drive, ignore_errors=True)
        build.write(files, drive)
        capsys.readouterr()
        main(["install", drive.name])
        left = {
            path.relative_to(drive).as_posix(): path.read_bytes() if path.is_file() else None
            for path in drive.rglob("*")
        }
        return "".join(capsys.readouterr()).splitlines(), left

    return install


@pytest.mark.slow
def test_the_real_release(page, host, command):
    panel = Panel(page, host)
    panel.fill(BOOT | OWNERS)
    assert (panel.install(), panel.contents()) == command(BOOT | OWNERS, real_release())
    assert panel.contents().items() >= real_release().items()
    assert panel.install()[-1] == "CIRCUITPY is up to date."


def test_every_kind_of_drive(page, host, command):
    panel = Panel(page, host, NEW)
    for kind, files in DRIVES.items():
        panel.fill(files)
        assert (panel.install(), panel.contents()) == command(files, NEW), kind


def test_a_name_in_another_case_is_the_same_file_as_on_fat(page, host):
    panel = Panel(page, host, NEW)
    panel.fill(BOOT | {"CODE.PY": b"mine"})
    panel.install()
    assert panel.contents()["before-pencilbadge/code.py"] == b"mine"


def test_a_full_or_read_only_drive_is_left_alone_and_a_cut_install_is_finished(page, host, command):
    panel = Panel(page, host, NEW)
    panel.fill(BOOT | {"film.mp4": bytes(1600 * 1024)})
    assert "too little room" in panel.install()[0]
    assert panel.contents().keys() == {"boot_out.txt", "film.mp4"}

    panel.fill(BOOT | OWNERS)
    page.evaluate(FAIL_AFTER, 0)
    assert "read-only" in panel.install()[0]
    assert panel.contents().items() >= OWNERS.items()

    page.evaluate(FAIL_AFTER, 8)
    assert "cut short (unplugged); run it again" in panel.install()[-1]
    assert panel.contents()["code.py"] == installing.WAITING
    panel.install()
    assert panel.contents() == command(BOOT | OWNERS, NEW)[1]


def test_other_browsers_get_the_zip(page, host):
    page.add_init_script("window.showDirectoryPicker = undefined")
    Panel(page, host)
    expect(page.get_by_role("button", name="Choose CIRCUITPY")).to_be_hidden()
    expect(page.locator("#by-hand li:visible")).to_have_count(3)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the zip").click()
    assert download.value.path().read_bytes() == zipped(real_release())


@pytest.mark.slow
def test_on_a_mac_the_real_release_fits_and_no_twin_is_left(page, host):
    panel = Panel(page, host)
    panel.fill(BOOT | {"lib/._pencil": bytes(4096)})
    page.evaluate(AS_ON_A_MAC)
    assert installing.FINISH in panel.install()
    assert page.evaluate("twins.made") > len(real_release())
    assert page.evaluate("twins.most") <= 5
    contents = panel.contents()
    assert contents.items() >= real_release().items()
    assert [name for name in contents if "._" in name] == []
