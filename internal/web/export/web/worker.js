// Starts the session's WebAssembly, which then talks to the page (internal/web/export/worker).

/** A script may grow the module's memory to this. */
const MAX_SCRIPT_MEMORY = 640 << 20;

/** The page takes a longer silence to mean that a script is keeping this thread busy. */
const HEARTBEAT_MS = 250;

importScripts("wasm_exec.js");

/** @param {string} name */
async function load(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

/** Compiles while it downloads, if the server sends the content type that this requires. @param {Response} response */
async function compile(response) {
  if (response.headers.get("Content-Type") === "application/wasm") return WebAssembly.compileStreaming(response);
  return WebAssembly.compile(await response.arrayBuffer());
}

async function run() {
  const [plan, module] = await Promise.all([load("plan.json").then((file) => file.text()), load("game.wasm").then(compile)]);
  const go = new /** @type {any} */ (self).Go();
  const { script, studio, project } = JSON.parse(plan);
  if (script || studio || project) {
    setInterval(() => postMessage({ heartbeat: true }), HEARTBEAT_MS);
    postMessage({ heartbeat: true });
    // Go calls this when its memory has grown, and before it has touched the new part.
    const { gojs } = go.importObject;
    const resetMemoryDataView = gojs["runtime.resetMemoryDataView"];
    gojs["runtime.resetMemoryDataView"] = (/** @type {number} */ stack) => {
      resetMemoryDataView(stack);
      if (go.mem.byteLength > MAX_SCRIPT_MEMORY) throw new Error("the script used too much memory");
    };
  }
  Object.assign(self, { plan });
  await go.run(await WebAssembly.instantiate(module, go.importObject));
}

// An error leaves Go in the middle of a call, so close the Worker before it is called again.
addEventListener("error", () => close());
run().catch(console.error).finally(() => postMessage({ exited: true }));
