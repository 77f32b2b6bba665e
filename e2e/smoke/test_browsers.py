"""Plays in Firefox and WebKit. The tests see only the DOM and the recordings that the page offers to download."""

import json
import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from conftest import PROGRAM, run, serve
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

# geckodriver turns off most background traffic. The pages are at 127.0.0.1, so without DNS nothing else can be reached.
FIREFOX_OFFLINE = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}

# WebDriver has no command for downloads, so this keeps the text of one in window.download.
CATCH_DOWNLOAD = """
const createObjectURL = URL.createObjectURL;
const blobs = new Map();
URL.createObjectURL = (blob) => {
  const url = createObjectURL(blob);
  blobs.set(url, blob);
  return url;
};
HTMLAnchorElement.prototype.click = async function () {
  window.download = await blobs.get(this.href).text();
};
"""

CATCH_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""

COUNT_COLORS = """
const canvas = document.querySelector("#stage canvas");
return new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size;
"""

FIND_LINK = "return [...document.querySelectorAll('dialog input')].find((i) => i.value.includes('#project='))?.value"

SCRIPT = """
def setup():
    game.turn = 0
    game.score = 0

def on_key(key):
    if key == "space":
        game.turn += sin(randint(1, 90))
        game.score += 1
        if game.score >= 3:
            win()

def draw():
    image("ship", 100 + game.turn, 100)
    text("Press space", 20, 20)
"""


def start_firefox(env):
    options = webdriver.FirefoxOptions()  # not headless, where a page never has the keyboard's focus
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    for name, value in FIREFOX_OFFLINE.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver"), env=env))


def start_webkit(env):
    return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env))


@pytest.fixture(scope="module", params=[start_firefox, start_webkit], ids=["firefox", "webkit"])
def browser(request, tmp_path_factory):
    # The browser gets the virtual display and an empty home, and nothing of the user's desktop.
    env = {name: os.environ[name] for name in ("PATH", "DISPLAY", "XAUTHORITY")}
    with request.param({**env, "HOME": str(tmp_path_factory.mktemp("home")), "LANG": "C.UTF-8"}) as driver:
        yield driver


class QuietHandler(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        """Leaves only errors in the log."""


@contextmanager
def exported(folder, *args):
    """Exports a site into a folder, and yields its address on a static server."""
    run(PROGRAM, "export", *args, "-o", folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class Page:
    def __init__(self, browser, url):
        self.browser = browser
        browser.get(url)
        browser.execute_script(CATCH_ERRORS + CATCH_DOWNLOAD)

    def wait(self, what, condition):
        """Returns the condition's first true value. The page may replace or be moving an element meanwhile."""
        passing = [
            exceptions.StaleElementReferenceException,
            exceptions.ElementNotInteractableException,
            exceptions.ElementClickInterceptedException,
        ]
        try:
            return WebDriverWait(self.browser, 60, 0.05, passing).until(lambda _: condition())
        except exceptions.TimeoutException:
            shown = self.browser.execute_script("return [document.body.innerText, window.errors]")
            pytest.fail(f"timed out waiting for {what}; the page's text and errors are {shown}")

    def button(self, name):
        """Returns the visible button that has this text in it, or None."""
        found = self.browser.find_elements(By.XPATH, f"//button[descendant-or-self::*[normalize-space()='{name}']]")
        return next((button for button in found if button.is_displayed()), None)

    def click(self, name, then):
        """Clicks a button until it has its effect. A click can miss a panel that is sliding in."""

        def attempt():
            result = then()
            button = None if result else self.button(name)
            if button:
                button.click()
            return result

        return self.wait(f"the effect of {name}", attempt)

    def tick(self):
        return int(self.browser.find_element(By.CSS_SELECTOR, "#stage canvas").get_attribute("data-frame") or 0)

    def play(self):
        """Starts the game, presses Space until it ends, and returns its recording."""
        self.wait("the start screen", lambda: self.button("Play"))
        self.click("Play", then=lambda: not self.button("Play"))
        first = self.tick()
        self.wait("the game to run", lambda: self.tick() != first)
        self.wait("a picture", lambda: self.browser.execute_script(COUNT_COLORS) > 3)

        def press():
            ActionChains(self.browser).send_keys(Keys.SPACE).perform()
            return self.button("Download replay")

        self.wait("the game to end", press)
        recording = self.click("Download replay", then=lambda: self.browser.execute_script("return window.download"))
        assert self.browser.execute_script("return window.errors") == []
        return recording


def replay(recording, tmp_path):
    """Has the command line check a recording's hashes, and returns its player's result."""
    (tmp_path / "replay.json").write_text(recording, encoding="utf-8")
    (player,) = json.loads(run(PROGRAM, "replay", tmp_path / "replay.json", "--json"))["players"]
    return player


def play_blocks_in_the_arcade(browser, url, tmp_path):
    page = Page(browser, url)
    page.wait("the front page", lambda: browser.find_element(By.CSS_SELECTOR, "a[href='#blocks']").is_displayed())
    browser.get(url + "#blocks")
    recording = page.play()
    assert "!hard_drop" in recording
    assert replay(recording, tmp_path)["observation"]["pieces"] > 5


def test_the_served_arcade(browser, tmp_path):
    with serve(PROGRAM) as url:
        play_blocks_in_the_arcade(browser, url, tmp_path)


def test_the_exported_arcade(browser, tmp_path):
    with exported(tmp_path / "site") as url:
        play_blocks_in_the_arcade(browser, url, tmp_path)


def test_an_exported_script(browser, tmp_path):
    (tmp_path / "mine.star").write_text(SCRIPT)
    with exported(tmp_path / "site", tmp_path / "mine.star") as url:
        assert replay(Page(browser, url).play(), tmp_path)["score"] >= 3


def test_the_studio(browser, tmp_path):
    """Types a change and a mistake, draws a picture, reloads, and opens the project's link."""
    with exported(tmp_path / "site", "--studio") as url:
        browser.set_window_size(1366, 768)
        page = Page(browser, url)

        def shown(selector):
            return next((found for found in browser.find_elements(By.CSS_SELECTOR, selector) if found.is_displayed()), None)

        def has(selector, text):
            read = "return document.querySelector(arguments[0])?.textContent ?? ''"
            return lambda: text in browser.execute_script(read, selector)

        def code():
            return browser.execute_script("return document.querySelector('.editor textarea')?.value ?? ''")

        def append_and_run(*keys):
            go_to_end = "const [input] = arguments; input.focus(); input.selectionStart = input.value.length"
            browser.execute_script(go_to_end, shown(".editor textarea"))
            ActionChains(browser).send_keys(*keys).key_down(Keys.CONTROL).send_keys(Keys.ENTER).key_up(Keys.CONTROL).perform()

        page.wait("the starter to run", lambda: page.tick() > 5)
        append_and_run("if SPEED:", Keys.ENTER, "answer = 6 * 7", Keys.ENTER)
        page.wait("the new variable", has(".tree", "answer 42"))
        assert "if SPEED:\n    answer = 6 * 7\n" in code()
        append_and_run("answr")
        page.wait("the error", has(".faults", "Did you mean answer?"))
        page.wait("its line", has(".listing .error-line", "answr"))
        append_and_run(Keys.BACKSPACE, "er")
        page.wait("the error to go", lambda: not shown(".script-error"))

        page.click("Files", then=lambda: page.button("New picture"))
        surface = page.click("New picture", then=lambda: shown(".surface") or shown("dialog input[type=text]"))
        if surface.tag_name == "input":
            surface.send_keys(Keys.ENTER)
        ActionChains(browser).click(page.wait("the pixel editor", lambda: shown(".surface"))).perform()
        assert browser.execute_script("return window.errors") == []

        page = Page(browser, url)
        page.wait("the saved code", lambda: "answer = 6 * 7" in code())
        page.click("Files", then=has("dialog", ".png"))
        browser.execute_script("document.querySelectorAll('dialog').forEach((dialog) => dialog.close())")
        link = page.click("Share", then=lambda: browser.execute_script(FIND_LINK))

        browser.get("about:blank")
        page = Page(browser, link)
        page.wait("the shared game to run", lambda: page.tick() > 5)
        page.click("See the code", then=lambda: shown(".editor textarea"))
        assert "answer = 6 * 7" in code()
        page.click("Remix", then=lambda: page.button("Run"))
        assert browser.execute_script("return window.errors") == []
