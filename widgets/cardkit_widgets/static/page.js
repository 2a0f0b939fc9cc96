// The page round the widgets, under Voilà: the loading screen, and the kernel's end.
{
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").text);

  // Voilà says goodbye on "beforeunload", which tablets skip, and only once it has fully loaded.
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation());
  addEventListener("pagehide", () => {
    const form = new FormData();
    form.append("_xsrf", document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "");
    navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, form);
  });
  // A page that Back restores has lost its kernel.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  window.voila_finish = () => {};
  addEventListener("DOMContentLoaded", () => {
    const main = document.querySelector("main");
    const check = () => {
      const drawn = main.querySelector(".ck-body, .jupyter-widgets:not(:empty), .ck-failed");
      if (!drawn && main.querySelector("[data-widget]")) return;
      document.getElementById("ck-loading").remove();
      changes.disconnect();
    };
    const changes = new MutationObserver(check);
    changes.observe(main, { childList: true, subtree: true });
    check();
  });
}
