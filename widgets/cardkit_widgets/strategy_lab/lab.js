// Adds the pictures, reports the sliders as they move, and brings a new experiment into sight.

export function paint({ root, assets, send, state }) {
  if (!document.getElementById("ck-lab-pictures") && assets) {
    const style = Object.assign(document.createElement("style"), { id: "ck-lab-pictures" });
    document.head.appendChild(style).textContent = assets;
  }
  const panel = root.querySelector("[data-run]");
  if (!state.listening) {
    state.listening = true;
    state.run = panel?.dataset.run;
    root.addEventListener("change", ({ target }) => {
      if (!target.name || !target.validity.valid || target.value === "") return;
      send("edit", { [target.name]: target.type === "checkbox" ? target.checked : target.value });
    });
  }
  if (panel && panel.dataset.run !== state.run) {
    state.run = panel.dataset.run;
    panel.focus({ preventScroll: true });
    panel.scrollIntoView({ block: "start" });
  }
}
