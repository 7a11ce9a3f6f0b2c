"""The site's saves: keeping them in the browser, and taking them elsewhere."""

import base64
import gzip
import io
import json
import lzma
import struct
import zlib
from pathlib import Path

import pytest
from playwright.sync_api import expect

import browser
import hosting
from hosting import Twins, Visitor, code_of
from pencil.store import slots
from pencilbadge.playing.player import Player
from pencilbadge.web.publishing import pack

chromium, page, host = browser.chromium, browser.page, hosting.host

# As Safari does, `lose()` closes the page's connections. No new one opens while `down` is set.
LOSING = """
    const { open } = IDBFactory.prototype, requests = [];
    window.down = sessionStorage.down;
    window.lose = () => requests.splice(0).forEach((request) => request.result.close());
    IDBFactory.prototype.open = function (...details) {
        if (down === "silent") return {};
        if (down) throw new DOMException("Connection lost", "UnknownError");
        return requests[requests.push(open.apply(this, details)) - 1];
    };
    const later = setTimeout;
    window.setTimeout = (work, ms, ...rest) =>
        later(work, ms === 3000 || (down === "silent" && ms === 10000) ? 100 : ms, ...rest);
"""
STORED = """async () => {
    const answer = (request) => new Promise((resolve) => (request.onsuccess = resolve))
        .then(() => request.result);
    const database = await answer(indexedDB.open("pencilbadge"));
    const files = database.transaction("files").objectStore("files");
    return new TextDecoder().decode(await answer(files.get("pencilbadge.sav")));
}"""


STORE_AS_THE_FIRST_RELEASE = """(files) => new Promise((resolve) => {
    const request = indexedDB.open("pencilbadge", 1);
    request.onupgradeneeded = () => {
        const store = request.result.createObjectStore("files");
        store.put("1 0.5", ":tab");
        for (const name in files) store.put(Uint8Array.fromBase64(files[name]), name);
    };
    request.onsuccess = () => resolve(request.result.close());
})"""


def download(visitor, button):
    with visitor.page.expect_download() as made:
        visitor.open("Saves").get_by_role("button", name=button, exact=True).click()
    visitor.close()
    return made.value.suggested_filename, made.value.path().read_bytes()


def saves_in(visitor):
    name, data = download(visitor, f"Download {slots.FILE}")
    assert name == slots.FILE
    return data


def load_saves(visitor, data, name="mine.sav"):
    with visitor.page.expect_file_chooser() as chooser:
        visitor.open("Saves").get_by_role("button", name="Load from a file").click()
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": data})
    return visitor.page.locator("#saves-said")


def add_list(visitor, words):
    dialog = visitor.open("Words and tracks")
    dialog.get_by_label("Words, or a track").fill(words)
    dialog.get_by_role("button", name="Check it").click()
    dialog.get_by_role("button", name="Add to my badge").click()
    visitor.close()


def start_match(visitor, host, game):
    visitor.page.goto(f"{host.address}#code={code_of(game)}")
    visitor.page.wait_for_url(host.address)
    visitor.rest()


def test_a_backup_takes_a_linked_match_and_the_lists_to_the_app(page, host, chromium):
    first = Visitor(page, host.address)
    add_list(first, "otter")
    first.open("Two badges").get_by_role("button", name="Second badge").click()
    second = Visitor(page, index=1)
    second.shows("home")
    for each in (first, second):
        each.choose("Link")
    first.sees("Linked!")
    first.press("a")
    first.choose("Line Drawing")
    first.press("start")
    second.sees("offers Line Drawing")
    second.press("a")
    for each in (first, second):
        each.shows("play")
    page.reload()
    for each in (first, second):
        each.sees("Continue")
    name, backup = download(first, "Download everything")

    with browser.watched(chromium, viewport={"width": 1600, "height": 900}) as app:
        app.add_init_script("matchMedia = () => ({ matches: true })")
        both = first, second = Visitor(app, host.address), Visitor(app, index=1)
        expect(app.locator("#notices")).to_contain_text("Bring your saves")
        add_list(first, "badger")
        start_match(first, host, "boxing")
        before = saves_in(first)
        for _ in range(2):  # the second time changes nothing
            expect(load_saves(first, backup, name)).to_contain_text("is loaded")
            first.close()
        assert download(first, "Download earlier-1.sav")[1] == before
        expect(app.locator("#set-aside li")).to_have_count(1)
        dialog = first.open("Words and tracks")
        dialog.get_by_label("Words, or a track").clear()
        expect(dialog.locator("#own-files li")).to_have_count(2)
        for file, words in (("mine.txt", b"otter"), ("mine 2.txt", b"badger")):
            with app.expect_download() as made:
                dialog.get_by_role("button", name=f"Download {file}").click()
            assert made.value.path().read_bytes() == words
        first.close()
        for each in both:
            each.sees("Continue")
            each.choose("Continue")
        for each in both:
            each.shows("play")


def test_the_storage_and_the_downloads_of_the_first_release_open_whole(
    page, host, chromium, world, tmp_path
):
    old = lzma.decompress(
        (Path(__file__).parents[1] / "fixtures/saves/format-1.sav.xz").read_bytes()
    )
    others = {"2/" + slots.FILE: old, "earlier-1.sav": old, "words/année 1.txt": b"otter"}
    others["tracks/dash.txt"] = b"S..F"
    stored = {name: base64.b64encode(data).decode() for name, data in others.items()}
    page.goto(host.address + "manifest.json")
    page.evaluate(STORE_AS_THE_FIRST_RELEASE, stored | {slots.FILE: stored["earlier-1.sav"]})
    (tmp_path / slots.FILE).write_bytes(old)
    twins = Twins(world.add(drive=tmp_path), visitor := Visitor(page, host.address))
    assert twins.sees("Continue")
    twins.agree()
    _, backup = download(visitor, "Download everything")
    index, _, contents = gzip.decompress(backup).partition(b"\n")
    stream = io.BytesIO(contents)
    assert {name: stream.read(size) for name, size in json.loads(index)}.items() > others.items()
    expect(load_saves(visitor, backup, "a.backup")).to_contain_text("is loaded")
    visitor.close()

    with browser.watched(chromium) as elsewhere:
        twins.visitor = Visitor(elsewhere, host.address)
        expect(load_saves(twins.visitor, old)).to_contain_text("is loaded")
        twins.agree()


def test_a_bad_file_is_refused_and_changes_nothing(page, host):
    visitor = Visitor(page, host.address)
    start_match(visitor, host, "linedrawing")
    saves = saves_in(visitor)
    _, backup = download(visitor, "Download everything")
    header = struct.pack(slots.HEADER, slots.MAGIC, slots.FORMAT + 1, 44, 1, b"x")
    newer = bytes(slots.GAP) + header + struct.pack("<I", zlib.crc32(header))
    for name, data, reason in (
        ("a.sav", b"otter", "no saves in this file"),
        ("a.sav", b"", "no saves in this file"),
        ("a.sav", bytes(3 << 20), "too large"),
        ("a.sav", newer, "newer Pencilbadge"),
        ("a.backup", pack({"words/a.txt": b"otter", "2/" + slots.FILE: newer}), "newer Pencil"),
        ("a.backup", backup[:-9], "damaged"),
        ("a.backup", b"otter", "not a Pencilbadge backup"),
        ("a.tgz", gzip.compress(b"[1]\n"), "not a Pencilbadge backup"),
        ("a.backup", pack({"words/../boot.py": b"1"}), "not a Pencilbadge backup"),
        ("a.backup", pack({}), "nothing in this backup"),
        ("a.backup", gzip.compress(bytes(65 << 20), 1), "too large"),
    ):
        expect(load_saves(visitor, data, name)).to_contain_text(reason)
        visitor.close()
    assert saves_in(visitor) == saves
    expect(page.locator("#own-files li, #set-aside li")).to_have_count(0)


def test_a_damaged_file_that_is_removed_stays_removed(page, host):
    visitor = Visitor(page, host.address)
    said = load_saves(visitor, pack({"damaged-1.sav": b"noise"}), "a.backup")
    expect(said).to_contain_text("is loaded")
    page.reload()
    visitor.rest()
    page.once("dialog", lambda question: question.accept())
    visitor.open("Saves").get_by_role("button", name="Remove").click()
    start_match(visitor, host, "linedrawing")
    expect(page.locator("#in-use li")).to_have_count(1)
    expect(page.locator("#set-aside li")).to_have_count(0)


def test_a_database_that_is_closed_or_cleared_is_opened_again_and_loses_nothing(page, host):
    page.add_init_script(LOSING)
    visitor = Visitor(page, host.address)
    notices = page.locator("#notices")
    page.evaluate("lose()")
    start_match(visitor, host, "linedrawing")
    visitor.until(lambda: "linedrawing" in page.evaluate(STORED))
    expect(notices).to_be_empty()

    for down, game in (("refusing", "boxing"), ("silent", "racing")):
        page.evaluate("how => { lose(); down = how; }", down)
        start_match(visitor, host, game)
        expect(notices).to_contain_text("not keeping your saves")
        page.evaluate("down = ''")
        expect(notices).to_be_empty()
        assert game in page.evaluate(STORED)

    page.evaluate("() => { lose(); indexedDB.deleteDatabase('pencilbadge'); }")
    add_list(visitor, "otter")
    visitor.until(lambda: "racing" in page.evaluate(STORED))
    page.reload()
    visitor.sees("Continue")
    expect(page.locator("#own-files li")).to_have_count(1)


def test_a_database_that_opens_late_is_not_written_over(page, host):
    page.add_init_script(LOSING)
    visitor = Visitor(page, host.address)
    start_match(visitor, host, "linedrawing")
    stored = saves_in(visitor)
    page.evaluate("sessionStorage.down = 'refusing'")
    page.reload()
    visitor.rest()
    start_match(visitor, host, "boxing")
    meanwhile = saves_in(visitor)
    page.evaluate("() => { down = ''; delete sessionStorage.down; }")
    expect(page.locator("#notices")).not_to_contain_text("not keeping")
    expect(page.locator("#notices")).to_contain_text("kept as earlier-1.sav")
    page.reload()
    visitor.rest()
    assert (saves_in(visitor), download(visitor, "Download earlier-1.sav")[1]) == (
        stored,
        meanwhile,
    )


def test_saves_go_to_a_badge_and_back(page, host, world, tmp_path):
    visitor = Visitor(page, f"{host.address}#code={code_of('linedrawing')}")
    visitor.shows("play")
    first = saves_in(visitor)
    (tmp_path / slots.FILE).write_bytes(first)
    player = Player(world.add(drive=tmp_path))
    assert player.badge.probe.app.store.unfinished() == ["linedrawing"]
    player.start("jotto")
    world.advance(3000)
    player.badge.reset()
    player.badge.settle()

    said = load_saves(visitor, (tmp_path / slots.FILE).read_bytes())
    expect(said).to_contain_text("kept as earlier-1.sav")
    Twins(player.badge, visitor).agree()
    page.get_by_role("button", name="Use").click()
    expect(page.locator("#set-aside span")).to_have_text(["earlier-1.sav"])
    visitor.close()
    assert saves_in(visitor) == first


@pytest.mark.parametrize("told", [True, False], ids=["told at once", "asleep meanwhile"])
def test_a_second_tab_takes_the_saves_and_the_first_cannot_spoil_them(page, host, told):
    if not told:
        page.add_init_script("delete BroadcastChannel.prototype.onmessage")
    first = Visitor(page, host.address)
    second = Visitor(page.context.new_page(), f"{host.address}#code={code_of('linedrawing')}")
    second.shows("play")
    saved = saves_in(second)
    if not told:
        first.open("Two badges").get_by_role("button", name="Second badge").click()
    expect(page.get_by_role("heading", name="Open in another tab")).to_be_visible()
    first.shows("")
    unstored = page.locator("#elsewhere").get_by_role("button", name="Download everything")
    expect(unstored).to_have_count(0 if told else 1)
    with page.expect_navigation():
        page.get_by_role("button", name="Play here").click()
    first.sees("Continue")
    assert saves_in(first) == saved
    expect(second.page.get_by_role("heading", name="Open in another tab")).to_be_visible()


@pytest.mark.parametrize(
    "refusing",
    [
        "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }",
        """const { put } = IDBObjectStore.prototype;
        IDBObjectStore.prototype.put = function (value, name) {
            if (name.endsWith(".sav")) throw new DOMException("", "QuotaExceededError");
            return put.call(this, value, name);
        }""",
    ],
    ids=["no storage", "full storage"],
)
def test_without_storage_it_says_so_and_plays_on(page, host, refusing):
    page.add_init_script(refusing)
    visitor = Visitor(page, f"{host.address}#code={code_of('linedrawing')}")
    visitor.shows("play")
    expect(page.locator("#notices")).to_contain_text("not keeping your saves")
    assert b"linedrawing" in saves_in(visitor)
