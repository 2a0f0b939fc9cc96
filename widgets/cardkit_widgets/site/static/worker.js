// Starts Python, then passes each message to a method of hosts/worker.py.
// It posts Python's texts, and objects of its own: {loaded}, {ready} and {failed}.

const here = (name) => new URL(name, location).href;
const moduleOf = (bytes) => import(URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })));

// The files of start.bin, by name. site/bundle.py packs them.
async function download() {
  const response = await fetch(here("start.bin"));
  if (!response.ok) throw new Error(`start.bin: ${response.status}`);
  let loaded = 0;
  const counted = new TransformStream({
    transform(chunk, next) {
      postMessage({ loaded: (loaded += chunk.length) });
      next.enqueue(chunk);
    },
  });
  const stream = response.body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return Object.fromEntries(sizes.map(([name, size]) => [name, bytes.subarray(at, (at += size))]));
}

// An import cannot wait for a promise. Only a worker may block like this.
function downloadNow(name) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  try {
    request.open("GET", here(name), false);
    request.send();
  } catch {}
  return request.status === 200 ? request.response : false;
}

async function start(files) {
  const [{ loadPyodide }, module] = await Promise.all([
    moduleOf(files["pyodide.mjs"]),
    moduleOf(files["pyodide.asm.mjs"]),
    WebAssembly.compile(files["pyodide.asm.wasm"]), // Pyodide would hang where this fails
  ]);
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(files[`${url}`.split("/").pop()], { headers });
  const python = await loadPyodide({
    indexURL: here("."),
    createPyodideModule: module.default,
    env: { PYTHONPATH: "/app", PYTHONDONTWRITEBYTECODE: "1" },
    async fsInit(FS) {
      for (const name of Object.keys(files).filter((name) => name.startsWith("/"))) {
        FS.mkdirTree(name.slice(0, name.lastIndexOf("/")));
        FS.writeFile(name, files[name]);
      }
    },
  });
  files = {};
  return python.pyimport("cardkit_widgets.site.browser").start((text) => postMessage(text), downloadNow);
}

const failing = (cause) => (error) => {
  console.warn(error);
  postMessage({ failed: cause });
  return new Promise(() => {});
};
const host = download()
  .catch(failing("download"))
  .then(start)
  .catch(failing("browser"));
host.then(() => postMessage({ ready: true }));

onmessage = ({ data: [method, ...values] }) =>
  host.then((python) => python[method](...values)).catch(failing("crash"));
