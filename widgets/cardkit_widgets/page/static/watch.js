// Notice that the kernel is out of reach, say so, and under Voilà reload once the server answers.

// Whether the browser's tab is the page's own, as against a notebook's.
const ownsTab = "voila" in document.body.dataset || "cardkit" in document.body.dataset;
const PATIENCE = 4000; // ms without an answer before the server is asked about the kernel
const UNATTENDED = 10 * 60 * 1000; // ms; an unattended page would only waste a new kernel

// "gone", "unreachable", or the server's word for the kernel, such as "idle" or "busy".
async function kernelState(kernel) {
  try {
    const { baseUrl, token } = kernel.serverSettings;
    const reply = await fetch(`${baseUrl.replace(/\/?$/, "/")}api/kernels/${kernel.id}`, {
      cache: "no-store",
      headers: token ? { Authorization: `token ${token}` } : {},
      signal: AbortSignal.timeout(PATIENCE),
    });
    if (reply.ok) return (await reply.json()).execution_state;
    return reply.status < 500 ? "gone" : "unreachable";
  } catch {
    return "unreachable";
  }
}

// `page` has waitingSince(), greet() and alarm(word or null). Returns a function that stops.
function watch(kernel, page) {
  if (!kernel?.statusChanged) return () => {};
  const stopped = new AbortController();
  const listen = (target, name, then) =>
    target.addEventListener(name, then, { signal: stopped.signal, capture: true });
  let dead = false;
  let doubts = 0;
  let touched = Date.now();

  const onStatus = (_, status) => (dead ||= /dead|restarting/.test(status));
  // Repaints may have been lost while the socket was down.
  const onConnection = (_, status) => status === "connected" && !dead && page.greet();
  kernel.statusChanged.connect(onStatus);
  kernel.connectionStatusChanged.connect(onConnection);
  listen(document, "pointerdown", () => (touched = Date.now()));
  listen(document, "keydown", () => (touched = Date.now()));
  listen(document, "visibilitychange", () => {
    if (document.hidden) return;
    touched = Date.now();
    page.greet(); // a socket can die silently in a tablet's sleep
  });

  async function check() {
    const cut = () => kernel.connectionStatus !== "connected";
    const silent = () => Date.now() - (page.waitingSince() ?? Infinity) > PATIENCE;
    const suspect = dead || cut() || (ownsTab && silent());
    const state = suspect && ownsTab ? await kernelState(kernel) : null;
    const working = !dead && !cut() && (state === "busy" || !silent());
    doubts = suspect && !working ? doubts + 1 : 0;
    if (doubts < (dead || state === "gone" ? 1 : 3)) return page.alarm(null);
    if (!ownsTab) return page.alarm("stopped");
    if (Date.now() - touched > UNATTENDED) return page.alarm("asleep");
    page.alarm("lost");
    if (state !== "unreachable" && !document.hidden && doubts > 1) {
      stopped.abort();
      location.reload();
    }
  }

  (async () => {
    while (!stopped.signal.aborted) {
      await new Promise((resolve) => setTimeout(resolve, 1000));
      if (!stopped.signal.aborted) await check();
    }
  })();
  return () => {
    stopped.abort();
    kernel.statusChanged.disconnect(onStatus);
    kernel.connectionStatusChanged.disconnect(onConnection);
  };
}
