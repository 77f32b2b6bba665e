import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, phone, playfield, program, root, scratch, serve, openPage } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const bot = (body) => `import os, socket, subprocess, sys, time\nclass MLPlay:\n    def update(self, scene_info):\n        ${body}\n`;

function folder(files) {
  const made = mkdtempSync(join(scratch, "class-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(made, name)), { recursive: true });
    writeFileSync(join(made, name), text);
  }
  return made;
}

for (const signal of ["SIGKILL", "SIGINT"]) {
  test(`a contest resumes after ${signal}, and leaves no process or copy`, async (t) => {
    // While HOLD_PORT is set, one bot starts a child that connects here, and waits for it.
    const server = createServer().listen(0, "127.0.0.1");
    t.after(() => server.close());
    await once(server, "listening");
    const hold = "import os, socket; socket.create_connection(('127.0.0.1', int(os.environ['HOLD_PORT']))).recv(1)";
    const bots = folder({
      "a.py": bot("return 'fire'"),
      "b.py": bot(`'HOLD_PORT' in os.environ and subprocess.call([sys.executable, "-c", "${hold}"])`),
    });
    const [temporary, out, straight] = [folder({}), folder({}), folder({})];
    const args = (to) => ["contest", "shooter", bots, "--seeds", "2", "--ticks", "20", "--jobs", "1", "--bot-timeout", "0", "-o", to];
    const start = (env) => spawn(program, args(out), { env: { ...process.env, TMPDIR: temporary, ...env }, stdio: "ignore" });
    const results = (from) => readFileSync(join(from, "results.jsonl"), "utf8");

    const first = start({ HOLD_PORT: server.address().port });
    t.after(() => first.kill("SIGKILL"));
    const [held] = await once(server, "connection");
    assert.throws(() => playfield(...args(out)), /another contest is running/);
    first.kill(signal);
    await Promise.all([once(first, "close"), once(held.resume(), "close")]);
    assert.equal(results(out).match(/\n/g).length, 1);
    assert.equal(readdirSync(temporary).length, signal === "SIGKILL" ? 1 : 0);

    appendFileSync(join(out, "results.jsonl"), '{"game":"shooter","se');
    assert.deepEqual(await once(start({}), "close"), [0, null]);
    playfield(...args(straight));
    assert.equal(results(out), results(straight));
    assert.deepEqual(readdirSync(out, { recursive: true }).sort(), readdirSync(straight, { recursive: true }).sort());
    assert.deepEqual(readdirSync(temporary), []);
  });
}

test("the report of an MLGame round robin keeps names as text, fits a phone, and links to its recordings", async (t) => {
  const game = join(scratch, "catch");
  cpSync(join(root, "internal/mlgame/runner/testdata/catch"), game, { recursive: true });
  const config = JSON.parse(readFileSync(join(game, "game_config.json"), "utf8"));
  writeFileSync(join(game, "game_config.json"), JSON.stringify({ ...config, user_num: { min: 2, max: 2 } }));
  const [markup, long] = ["<img src=x onerror=alert(1)>", `#100% ${"很長的名字".repeat(8)}`];
  const bots = folder({
    [`${markup}.py`]: bot("print('</pre><script>alert(2)</script>'); raise ValueError('<b>no</b>')"),
    [`${long}/ml_play.py`]: readFileSync(join(game, "ml/follow.py")),
    "still.py": bot("pass"),
  });
  const out = join(bots, "out");
  playfield("contest", game, bots, "--seeds", "1", "--set", "apples=8", "-o", out);

  const page = await browser.newPage(phone(360, 740));
  t.after(() => page.close());
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(join(out, "index.html")).href);
  assert.deepEqual(await page.locator("#ranking tbody .name").allInnerTexts(), [long, "still", markup]);
  assert.deepEqual(await page.locator("#cross tbody td").allInnerTexts(), ["", "100", "100", "0", "", "100", "0", "0", ""]);
  assert.match(await page.locator("#failures").innerText(), /forfeited 4 of 4.*ValueError: <b>no<\/b>.*<script>alert\(2\)/s);
  assert.match(await page.locator("header").innerText(), /apples=8/);
  assert.equal(await page.locator("img, script").count(), 0);
  assert.equal(requests.length, 1);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);

  await page.goto((await serve(t, ["view", out])).url);
  const links = new Set();
  for (const botPage of await page.locator("#matches a[href^='matches/']").evaluateAll((all) => all.map((a) => a.href))) {
    await page.goto(botPage);
    for (const link of await page.locator("a[href*='match=']").evaluateAll((all) => all.map((a) => a.href))) links.add(link);
  }
  assert.equal(links.size, 6);
  const viewer = await openPage(t, browser, [...links][0]);
  await viewer.waitForFunction(() => window.latest.frame?.frame.object_list.some((object) => object.image_id === "apple"));
});
