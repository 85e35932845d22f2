// Replaces parts of a page of figures, and leaves the rest as it is.

/**
 * @param {string} page
 * @param {string} heading
 */
function findSection(page, heading) {
  const start = page.indexOf(`### ${heading}\n`);
  if (start < 0) throw new Error(`the page has no section "${heading}"; write it from a whole run first`);
  const next = page.indexOf('\n\n### ', start);
  return { start, end: next < 0 ? page.trimEnd().length : next };
}

/**
 * @param {string} page
 * @param {string} heading
 * @param {string} section With its heading.
 */
export function replaceSection(page, heading, section) {
  const { start, end } = findSection(page, heading);
  return page.slice(0, start) + section + page.slice(end);
}

/**
 * In the table that ends a section, puts the body of `table` in place of the rows that begin with one of `prefixes`.
 * @param {string} page
 * @param {string} heading
 * @param {string[]} prefixes
 * @param {string} table
 */
export function replaceRows(page, heading, prefixes, table) {
  const { start, end } = findSection(page, heading);
  const lines = page.slice(start, end).split('\n');
  /** @param {string} line */
  const isOld = (line) => prefixes.some((prefix) => line.startsWith(`| ${prefix}`));
  const first = lines.findIndex(isOld);
  const kept = lines.filter((line) => !isOld(line));
  kept.splice(first < 0 ? kept.length : first, 0, ...table.split('\n').slice(2));
  return replaceSection(page, heading, kept.join('\n'));
}
