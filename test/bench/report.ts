export function percentile(values, share) {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.ceil(sorted.length * share) - 1)];
}

export const median = (values) => percentile(values, 0.5);

export function table(title, headings, rows) {
  const cell = (value) =>
    typeof value === "number" && !Number.isInteger(value) ? value.toFixed(value < 10 ? 2 : 1) : String(value);
  const line = (cells) => `| ${cells.map(cell).join(" | ")} |`;
  console.log([`\n### ${title}\n`, line(headings), line(headings.map(() => "---")), ...rows.map(line)].join("\n"));
}
