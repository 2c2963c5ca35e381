// Lines of chances over a range of numbers, with a legend that reads them off under the pointer.

/** @import { Line } from "./types.js" */
import { box, make, span } from "./dom.js";
import { number, precisePercent } from "./wording.js";

/** @type {(tag: string, attributes: Record<string, string>) => SVGElement} */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** The least round number that no chance is above. @param {Line[]} lines */
function ceiling(lines) {
  const most = Math.max(0, ...lines.flatMap(({ chances }) => chances.map(Number))) || 1;
  const unit = 10 ** Math.floor(Math.log10(most));
  return unit * ([1, 2, 3, 4, 5, 6, 8].find((times) => times * unit >= most) ?? 10);
}

/**
 * `now` is the value that is read off while the pointer is elsewhere.
 * @type {(input: string, values: number[], lines: Line[], now: number) => HTMLElement}
 */
export function chartView(input, values, lines, now) {
  const [low, high, top] = [values[0], values[values.length - 1], ceiling(lines)];
  const across = (/** @type {number} */ value) => (100 * (value - low)) / (high - low || 1);
  const path = (/** @type {Line} */ { chances }) =>
    chances.map((chance, place) => {
      const move = place === 0 || chances[place - 1] === null ? "M" : "L";
      return chance === null ? "" : `${move}${across(values[place])} ${100 - (100 * chance) / top}`;
    });
  const plot = shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img" });
  plot.ariaLabel = `Chances by ${input}`;
  const cursor = shape("path", { class: "cursor" });
  plot.append(shape("path", { class: "ruling", d: "M0 0H100M0 50H100M0 100H100" }), cursor);
  plot.append(...lines.map((line, place) => shape("path", { class: `hue-${place}`, d: path(line).join("") })));

  const [where, figures] = [span("faint"), lines.map(() => span("figure"))];
  /** @param {number} wanted */
  const readOff = (wanted) => {
    const distances = values.map((value) => Math.abs(value - wanted));
    const place = distances.indexOf(Math.min(...distances));
    cursor.setAttribute("d", `M${across(values[place])} 0V100`);
    where.textContent = `at ${input} ${number(values[place])}`;
    lines.forEach(
      ({ chances }, at) =>
        (figures[at].textContent = typeof chances[place] === "number" ? precisePercent(chances[place]) : "–"),
    );
  };
  plot.onpointermove = ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    readOff(low + ((high - low) * (clientX - left)) / width);
  };
  plot.onpointerleave = () => readOff(now);
  readOff(now);

  const heights = [top, top / 2, 0].map((chance) => span("", `${Number((chance * 100).toPrecision(3))}%`));
  const keys = lines.map(({ label }, place) =>
    box(`key hue-${place}`, make("code", { title: label }, label), figures[place]),
  );
  const ends = box("ends", span("", number(low)), where, span("", number(high)));
  return box("chart", box("heights", ...heights), plot, ends, box("legend", ...keys));
}
