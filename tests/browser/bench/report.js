// Prints measurements as Markdown.

export const figure = (/** @type {number} */ value) =>
  Number.isNaN(value) ? "–" : value.toLocaleString("en", value < 100 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 });
export const ratio = (/** @type {number} */ value) => `${value.toFixed(2)}×`;
export const whole = (/** @type {number} */ value) => value.toLocaleString("en");

/**
 * @param {string} title
 * @param {string[][]} rows The first is the heading.
 */
export function table(title, [heading, ...rows]) {
  const line = (/** @type {string[]} */ cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  console.log([`\n### ${title}\n`, line(heading), line(heading.map(() => "---")), ...rows.map(line)].join("\n"));
}

/**
 * The browser reports no task under 50 ms, so the longest of a run without any is 0.
 * @param {number} milliseconds
 */
export const taskTime = (milliseconds) => (milliseconds ? figure(milliseconds) : "under 50");
