// One rule a picture, so that any HTML of the page can show a card by its code.
export function paint({ assets }) {
  const deck = assets && CSS.escape(assets.deck);
  if (!deck || document.querySelector(`style[data-pictures="${deck}"]`)) return;
  const rules = Object.entries(assets.pictures).map(
    ([name, svg]) =>
      `[data-deck="${deck}"] [data-face="${CSS.escape(name)}"]` +
      `{background-image:url("data:image/svg+xml,${encodeURIComponent(svg)}")}`,
  );
  const style = document.head.appendChild(document.createElement("style"));
  style.dataset.pictures = assets.deck;
  style.textContent = [assets.style, ...rules].join("\n");
}
