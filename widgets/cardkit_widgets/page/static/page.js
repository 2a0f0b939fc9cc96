// The page round the widgets, under Voilà: the loading screen, late widgets, the kernel's end.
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

  // The widget manager waits 2 s for a model, and shows an error for good if the model comes
  // just as that wait ends. On a busy machine it often does. The output is then drawn again.
  function giveSecondChance(output) {
    const changes = new MutationObserver(() => {
      const failed = output.querySelector(":scope > .jupyter-widgets");
      if (failed || output.querySelector(":scope > * > *")) changes.disconnect();
      if (!failed) return;
      const type = "application/vnd.jupyter.widget-view+json";
      const renderer = window.jupyterapp.widgetManager.rendermime.createRenderer(type);
      renderer.addClass("jp-OutputArea-output");
      renderer.renderModel({ data: { [type]: { model_id: output.dataset.widget } } });
      failed.remove();
      renderer.constructor.attach(renderer, output);
    });
    changes.observe(output, { childList: true, subtree: true });
  }

  window.voila_finish = () => {};
  addEventListener("DOMContentLoaded", () => {
    const main = document.querySelector("main");
    main.querySelectorAll("[data-widget]").forEach(giveSecondChance);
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
