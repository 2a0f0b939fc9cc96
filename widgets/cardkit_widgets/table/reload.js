// Someone who reloads the page is still at their own game, so they are not asked whether to resume.
export function paint({ root, send, state }) {
  if (state.resumed || !root.querySelector(".ck-resume")) return;
  state.resumed = true;
  const [{ type, name } = {}] = performance.getEntriesByType("navigation");
  if (type === "reload" && new URL(name).pathname === location.pathname) send("show", "");
}
