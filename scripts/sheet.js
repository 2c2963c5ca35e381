// Draws the built-in sheet of symbol pages, and the numbered copy in the manual.
// Run `node scripts/sheet.js` from the repository's root; it needs rsvg-convert.
//
// Cells are white with a dark keyline, like enamel: a tint colours them, and untinted they show on any ground.
// Each is drawn around (0, 0), and stays within 31 of it.

import { execFileSync } from "node:child_process";

const INK = "#2b2118";
const KEYLINE = 1.3;

/** @typedef {{ path: string, width: number, filled: boolean, turn: number }} Shape */

/** @type {(path: string, width?: number) => Shape[]} */
const band = (path, width = 3) => [{ path, width, filled: false, turn: 0 }];
/** @type {(path: string) => Shape[]} */
const solid = (path) => [{ path, width: 0.8, filled: true, turn: 0 }];
/** @type {(r: number, x?: number, y?: number) => string} */
const circle = (r, x = 0, y = 0) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;
/** @type {(shapes: Shape[], degrees: number) => Shape[]} */
const turned = (shapes, degrees) => shapes.map((shape) => ({ ...shape, turn: shape.turn + degrees }));
/** Copies turned evenly about the centre. @type {(count: number, shapes: Shape[]) => Shape[][]} */
const turns = (count, shapes) => Array.from({ length: count }, (_, step) => turned(shapes, (step * 360) / count));
/** @type {(count: number, shapes: Shape[]) => Shape[]} */
const wheel = (count, shapes) => turns(count, shapes).flat();

/** A closed figure whose corners take the radii in turn. @type {(corners: number, ...radii: number[]) => string} */
function polygon(corners, ...radii) {
  const points = Array.from({ length: corners }, (_, step) => {
    const [angle, radius] = [(step * 2 * Math.PI) / corners, radii[step % radii.length]];
    return `${(radius * Math.sin(angle)).toFixed(2)} ${(-radius * Math.cos(angle)).toFixed(2)}`;
  });
  return `M${points.join("L")}Z`;
}

const ring = band(circle(27));
const bead = solid(circle(2.8, 0, -27));
const quarter = band("M0-27A27 27 0 0 1 27 0");
const petal = solid("M0-5Q9-15 0-25Q-9-15 0-5Z");
const wave = (/** @type {number} */ y) => band(`M-14 ${y}q3.5-5 7 0t7 0t7 0t7 0`);

/** @type {Shape[][]} */
const cells = [
  // 0: the page of a symbol with no poem.
  [
    ...wheel(12, band("M-3-26.8A27 27 0 0 1 3-26.8")),
    ...band("M-8-7a8 8 0 1 1 12 7q-4 2-4 6"),
    ...solid(circle(2, 0, 14)),
  ],
  ring,
  solid(circle(14)),
  band(polygon(4, 27.5)),
  // 4 to 23: strokes that look right in any combination, since undeclared words are made of them.
  ...turns(4, quarter),
  ...turns(4, petal),
  ...turns(4, turned(solid("M0-8C9-20 3-22 0-22S-9-20 0-8Z"), 45)),
  ...turns(4, band("M0-27Q3-3 27 0", 2.2)),
  band(circle(10), 2.2),
  solid(circle(4)),
  wheel(4, bead),
  turned(wheel(4, bead), 45),
  // 24 to 31: frames.
  wheel(16, solid(circle(2.2, 0, -27))),
  band(polygon(6, 28.5)),
  band(polygon(8, 28)),
  wheel(12, band("M-6.5-24.2Q0-32 6.5-24.2", 2.6)),
  band(polygon(24, 29, 23.5), 2.2),
  wheel(6, band("M-9-22Q0-31 13-25.5", 2.8)),
  [...band(circle(28.5), 1.4), ...band(circle(23.5), 1.4)],
  wheel(4, band("M8.3-25.7A27 27 0 0 1 25.7-8.3", 4)),
  // 32 to 63: emblems, which fit inside any frame.
  [...solid(circle(7.5)), ...wheel(8, solid("M-2.4-12L0-18.5L2.4-12Z"))], // sun
  solid("M5-15A15.5 15.5 0 1 0 14 7A13 13 0 0 1 5-15Z"), // moon
  solid(polygon(10, 17.5, 7.5)), // star
  solid("M0-17C5-8 11-2 11 5A11 11 0 0 1-11 5C-11-2-5-8 0-17Z"), // drop
  solid("M1-18C2-8 12-5 12 5A12 11 0 0 1-12 5Q-12-2-7-7Q-7-1-3 0C-6-8-4-13 1-18Z"), // flame
  [...solid("M13-13Q15 11-8 10Z"), ...solid("M10-14Q-13-14-11 7Z"), ...band("M-13 13L-9 9", 2)], // leaf
  solid("M-17 9L-5-14L2-2L7-8L17 9Z"), // mountain
  [-8, 0, 8].flatMap(wave), // waves
  [...band("M-17 0Q0-19 17 0Q0 19-17 0Z", 2.4), ...solid(circle(4.2))], // eye
  band("M0 1a3.5 3.5 0 0 1 0-7a7 7 0 0 1 0 14a11 11 0 0 1 0-22a14.5 14.5 0 0 1 10 25"), // spiral
  solid("M5-18L-11 3H-2L-5 18L11-4H2Z"), // bolt
  solid("M-10 9A6.5 6.5 0 0 1-10-4A9.5 9.5 0 0 1 8-6A7.5 7.5 0 0 1 10 9Z"), // cloud
  solid("M0-18L9-5H5L13 8H2.5V17H-2.5V8H-13L-5-5H-9Z"), // tree
  wheel(6, band("M0 0V-17M-4-14L0-10L4-14", 2)), // snowflake
  [...solid("M-1.6-16L-9-7V7L-1.6 16Z"), ...solid("M1.6-16L9-7V7L1.6 16Z")], // crystal
  solid("M-10-14H-6V-10H-2V-14H2V-10H6V-14H10V-5L7-3L9 15H3V8a3 3 0 0 0-6 0V15H-9L-7-3L-10-5Z"), // tower
  solid("M-14 12V0A14 14 0 0 1 14 0V12H6V1A6 6 0 0 0-6 1V12Z"), // arch
  solid("M-10-14H10Q10-5 2 0Q10 5 10 14H-10Q-10 5-2 0Q-10-5-10-14Z"), // hourglass
  band("M0 0C6-11 16-8 16 0S6 11 0 0S-16-8-16 0S-6 11 0 0Z"), // loop
  ...turns(4, solid("M0-17L12 12L0 5L-12 12Z")), // up, right, down, left
  [...band("M0-14V14M-6 14H6M-11-9H11M-11-9V0M11-9V0", 2), ...solid("M-16 1a5 5 0 0 0 10 0ZM6 1a5 5 0 0 0 10 0Z")], // scales
  band("M-10-10L10 10M10-10L-10 10", 4.5), // cross
  wheel(4, solid("M2.5-2.5h9v-9h-9Z")), // grid
  [...solid("M-12 3a12 12 0 0 1 24 0Z"), ...band("M-15 9H15", 2.4)], // horizon
  [16, 10.5, 5].flatMap((r) => band(`M${-r} 7a${r} ${r} 0 0 1 ${2 * r} 0`, 2.6)), // rainbow
  [...solid("M-15 0a15 15 0 0 1 30 0Z"), ...solid("M-3.5 3.5H3.5L5 15H-5Z")], // mushroom
  band("M-15-5H2a5 5 0 1 0-4.5-7M-16 2H11a4 4 0 1 0-1-8M-11 9H2a3.5 3.5 0 1 1-3 5.5", 2.4), // wind
  solid("M0-16L15-2H11V12H3.5V3H-3.5V12H-11V-2H-15Z"), // house
  wheel(3, solid("M0-2L-12-9L0-16L12-9Z")), // block
];

/** All keylines go under all fills, so that shapes that touch merge. @type {(shapes: Shape[]) => string} */
function enamel(shapes) {
  /** @type {(colour: string, margin: number) => string[]} */
  const coat = (colour, margin) =>
    shapes.map(({ path, width, filled, turn }) => {
      const paint = `fill="${filled ? colour : "none"}" stroke="${colour}" stroke-width="${width + 2 * margin}"`;
      return `<path d="${path}" transform="rotate(${turn})" ${paint}/>`;
    });
  return [...coat(INK, KEYLINE), ...coat("#fff", 0)].join("");
}

/** @type {(file: string, pitch: number, label: (cell: number) => string, ...options: string[]) => void} */
function render(file, pitch, label, ...options) {
  const placed = cells.map((shapes, cell) => {
    const [x, y] = [cell % 8, Math.floor(cell / 8)].map((place) => (place + 0.5) * pitch);
    return `<g transform="translate(${x} ${y})">${enamel(shapes)}${label(cell)}</g>`;
  });
  const frame = `width="${8 * pitch}" height="${8 * pitch}" stroke-linecap="round" stroke-linejoin="round"`;
  const input = `<svg xmlns="http://www.w3.org/2000/svg" ${frame}>${placed.join("")}</svg>`;
  execFileSync("rsvg-convert", ["--output", file, ...options], { input });
}

const numbered = (/** @type {number} */ cell) =>
  `<text x="-37" y="-27" font-family="sans-serif" font-size="11" fill="${INK}">${cell}</text>`;
render("crates/render/src/page/sheet.png", 64, () => "");
render("docs/images/sheet.png", 80, numbered, "--background-color", "#e9dcc0");
