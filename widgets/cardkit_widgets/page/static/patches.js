// The frame that a patch of patches.py makes of `frame`, or null if it was made for another.
function patched(frame, { since, changed }) {
  if (frame.number !== since) return null;
  if (!changed.html) return { ...frame, ...changed };
  const pieces = frame.html.split(/(?=<(?:div|svg|button|li|tr|img)\b)/);
  const html = changed.html.map((piece) => (typeof piece === "number" ? pieces[piece] : piece));
  return { ...frame, ...changed, html: html.join("") };
}
