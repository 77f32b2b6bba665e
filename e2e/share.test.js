// Sharing by link and zip, and opening what is dropped. studiosite.test.js has the playable site.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { downloadRecording, launch, namedButton, openPage, panel, playfield, root, scratch, serve, waitForPlay } from "./harness.js";
import { importZip, studio } from "./sharing.js";

const browser = await launch();
after(() => browser.close());

const fixtures = join(root, "e2e/testdata/shared");
const storedLink = readFileSync(join(fixtures, "game-v1.link"), "utf8").trim();
const GAME = "def draw():\n    screen.clear()\n";

const waitForScript = (page, file, text = "") => page.waitForFunction(([file, text]) => window.latest.scriptSource?.files[file]?.includes(text), [file, text]);

function writeFolder(name, files) {
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, name, file)), { recursive: true });
    writeFileSync(join(scratch, name, file), content);
  }
  return join(scratch, name);
}

/** Drops files or folders from the disk, as a file manager does. */
async function drop(page, ...files) {
  const cdp = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await cdp.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data: { items: [], files, dragOperationsMask: 1 } });
  }
}

async function downloadZip(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), namedButton(page, "Download the zip").click()]);
  return download.path();
}

test("a stored link plays with its code hidden, and leaves the visitor's project alone, as does its remix", async (t) => {
  const { url } = await serve(t, ["play"]);
  const page = await openPage(t, browser, url);
  await drop(page, join(writeFolder("mine", { "game.py": `${GAME}# my own\n` }), "game.py"));
  await waitForScript(page, "game.py", "my own");

  await page.goto(url + storedLink); // in the same tab, as by pasting
  await waitForScript(page, "words.py");
  await waitForPlay(page);
  assert.ok(await page.locator("#studio").isHidden());
  await page.reload();
  await namedButton(page, "See the code").click();
  await page.locator("#studio").getByText("¡hola!").first().waitFor();
  await namedButton(page, "Remix").click();
  await page.waitForURL(/#studio$/);

  await namedButton(page, "Share").click();
  await page.getByText("This link points at this computer").waitFor();
  await page.getByLabel("give that studio's address").fill("school.example/studio/#old");
  const [address, hash] = (await page.getByRole("textbox", { name: "Link", exact: true }).inputValue()).split(/(?=#)/);
  assert.equal(address, "https://school.example/studio/");
  const remix = { ...await studio.decodeLink(storedLink), name: "Größe 遊戲 (remix)" };
  assert.deepEqual(await studio.decodeLink(hash), remix);

  const zip = await downloadZip(page);
  assert.deepEqual((await importZip(readFileSync(zip))).data, remix);
  execFileSync("python3", ["-m", "zipfile", "-e", zip, join(scratch, "unpacked")]);
  playfield("check", join(scratch, "unpacked/game.py"));

  await namedButton(page, "Close").click();
  await namedButton(page, "Projects").click();
  await page.getByRole("dialog").getByText("Größe 遊戲").waitFor();
  await page.getByRole("dialog").getByText("game", { exact: true }).click();
  await waitForScript(page, "game.py", "my own");
});

test("a shared project's text stays text, its code reaches nothing, and a bad link says why", async (t) => {
  const markup = "<img src=x onerror=alert(1)><b id=injected>";
  const code = `TITLE = "${markup}"
note = {"${markup}": "${markup}"}
reached = []
try:
    import js
    reached.append(js)
except ImportError:
    pass
for name in ["../index.html", "/etc/hosts", "index.html"]:
    try:
        reached.append(open(name).read())
    except Exception:
        pass
print("reached", reached, "stored", storage.get("secret"), "${markup}")
storage["secret"] = "theirs"

def draw():
    screen.draw.text("${markup}", (0, 0))

def update():
    raise ValueError("${markup}")
`;
  const { url } = await serve(t, ["play"]);
  const page = await openPage(t, browser, url);
  const own = `print("own", storage.get("secret"))\nstorage["secret"] = "mine"\nstorage.save()\n${GAME}`;
  await drop(page, join(writeFolder("secret", { "game.py": own }), "game.py"));
  await page.waitForFunction(() => window.latest.kept?.value.includes("mine"));
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));

  await page.goto(url + await studio.encodeLink({ name: markup, main: "game.py", files: { "game.py": code, "&lt;b&gt;.py": "" } }));
  await page.locator("#studio").getByText(`reached [] stored None ${markup}`).first().waitFor();
  await page.getByRole("alert").getByText(markup).first().waitFor();
  await page.getByRole("heading", { name: markup }).waitFor();
  await namedButton(page, "Remix").click();
  await namedButton(page, "Projects").click();
  await page.getByRole("dialog").getByText(markup).waitFor();
  assert.equal(await page.locator("#injected, img[src=x]").count(), 0);
  assert.deepEqual(requests.filter((address) => !/^(blob|data):/.test(address) && !address.startsWith(`${url}content/`)), []);
  await page.getByRole("dialog").getByText("game", { exact: true }).click();
  await page.locator("#studio").getByText("own mine").first().waitFor();

  await page.goto(url + storedLink.slice(0, -20));
  await page.getByText("This link was cut short.").waitFor();
});

test("a dropped folder of games asks which, names what it leaves out, and is too large for a link", async (t) => {
  const page = await openPage(t, browser, (await serve(t, ["play"])).url);
  const many = Object.fromEntries(Array.from({ length: 120 }, (_, i) => [`b/levels/${i}.txt`, ""])); // more than one batch of a folder's reader
  await drop(page, writeFolder("games", { "a/a.py": GAME, "b/b.py": GAME, "b/noise.dat": randomBytes(400_000), "b/README.md": "", ".git/config": "", ...many }));
  await namedButton(page, "b/b.py").click();
  await waitForScript(page, "b.py");
  await namedButton(page, "Show which").click();
  assert.deepEqual((await panel(page, "Files that were left out").locator("pre").allTextContents()).sort(), ["games/.git/", "games/a/a.py", "games/b/README.md"]);
  await page.keyboard.press("Escape");
  await namedButton(page, "Share").click();
  await page.getByText("This project is too large for a link.").waitFor();
  assert.equal(Object.keys((await importZip(readFileSync(await downloadZip(page)))).data.files).length, 122);

  await page.keyboard.press("Escape");
  await namedButton(page, "Projects").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), namedButton(page, "Open a zip or a script").click()]);
  await chooser.setFiles(join(fixtures, "game-v1.zip"));
  await waitForScript(page, "words.py");
});

test("a dropped picture joins the project, a recording is watched, and a bot is a project of its own", async (t) => {
  const page = await openPage(t, browser, `${(await serve(t, ["play"])).url}#studio`);
  await waitForPlay(page);
  await drop(page, join(fixtures, "dot.png"));
  await page.getByText("Added images/dot.png. Reloaded.").waitFor();

  const recording = readFileSync((await downloadRecording(page)).path);
  await drop(page, join(writeFolder("replays", { "a.json": recording }), "a.json"));
  await page.waitForFunction(() => window.latest.state.screen === "viewer");

  const bot = "class MLPlay:\n    def update(self, scene_info, *args, **kwargs):\n        return []\n";
  await drop(page, join(writeFolder("bots", { "idle.py": bot }), "idle.py"));
  await panel(page, "Which game does idle.py play?").getByRole("button", { name: "Shooter" }).click();
  const waitForBot = () => page.waitForFunction(() => window.latest.state.game === "shooter" && window.latest.state.botsOnly);
  await waitForBot();
  await namedButton(page, "Share").click();
  await page.goto(await page.getByRole("textbox", { name: "Link", exact: true }).inputValue());
  await page.reload();
  await namedButton(page, "Remix").waitFor();
  await page.waitForFunction(() => window.latest.state);
  await waitForBot();
});
