// Draws a QR code that the server has made.

const SVG = "http://www.w3.org/2000/svg";
/** The blank border that a scanner needs, in modules. */
const QUIET_ZONE = 4;

/** @param {string} code Lines of 0 and 1. @param {string} label */
export function drawQr(code, label) {
  const rows = code.split("\n");
  const side = rows.length + 2 * QUIET_ZONE;
  const squares = rows.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const [picture, path] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  path.setAttribute("d", squares.join(""));
  picture.setAttribute("viewBox", `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`);
  picture.setAttribute("class", "qr");
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", label);
  picture.append(path);
  return picture;
}
