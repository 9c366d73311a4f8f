// @ts-nocheck
// Inputs, outputs and logs, and the difference between two outputs.

/** @param {string} caption @param {HTMLElement} content */
const captioned = (caption, content) => el('div', el('p.caption', caption), set(content, { tabindex: 0, role: 'group', 'aria-label': caption }));

/** @param {string} caption @param {string | undefined} text */
const logBox = (caption, text) => !!text?.trim() && captioned(caption, el('pre', text));

/** @param {string} classes @param {string} number @param {...Child} content */
const listingLine = (classes, number, ...content) => el(`div${classes}`, el('span.number', number), el('span', ...content));

const LONG_WORD = 12;

/** Marks all between the common ends of two lists. @param {string[]} parts @param {string[]} others @returns {Child[]} */
function markedBetween(parts, others) {
  const shorter = Math.min(parts.length, others.length);
  let start = 0, end = 0;
  while (start < shorter && parts[start] === others[start]) start++;
  while (start + end < shorter && parts.at(-1 - end) === others.at(-1 - end)) end++;
  const stop = parts.length - end;
  return [parts.slice(0, start).join(''), el('mark', parts.slice(start, stop).join('')), parts.slice(stop).join('')];
}

/** A long word is marked only where it differs. @param {string} word @param {string} other @returns {Child[]} */
function markedWord(word, other) {
  if (word === other) return [word];
  return Math.min(word.length, other.length) > LONG_WORD ? markedBetween([...word], [...other]) : [el('mark', word)];
}

/**
 * Marks what a line has that the other lacks: word by word when both have
 * as many words, which keeps a grid a grid, and else all between their common ends.
 * @param {string} line @param {string} other @returns {Child[]}
 */
function marked(line, other) {
  const words = line.split(/( +)/), otherWords = other.split(/( +)/);
  if (words.length === otherWords.length) return words.flatMap((word, i) => markedWord(word, otherWords[i]));
  const first = words.find((word, i) => word !== otherWords[i]) ?? '';
  return first.length > LONG_WORD ? markedBetween([...line], [...other]) : markedBetween(words, otherWords);
}

/** Scrolls both outputs along to their first difference, once they are laid out and when their width changes. @param {HTMLElement} sides */
function keepDifferenceInSight(sides) {
  const observer = new ResizeObserver(() => {
    for (const box of sides.querySelectorAll('.listing')) {
      const mark = box.querySelector('.first mark')?.getClientRects()[0];
      const left = mark ? mark.left - box.getBoundingClientRect().left + box.scrollLeft : 0;
      box.scrollLeft = left > box.clientWidth * 0.8 ? left - box.clientWidth / 2 : 0;
    }
  });
  observer.observe(sides);
  return sides;
}

/**
 * Lists an excerpt. Given the other side, it marks the lines that differ from it.
 * @param {Excerpt} excerpt
 * @param {{other: Excerpt, first: number}} [against] The first difference is at that position in both.
 */
function listing(excerpt, against) {
  const lines = excerpt.lines ?? [];
  const rows = lines.map((line, i) => {
    const number = String(excerpt.first_line + i);
    const other = against?.other.lines?.[i];
    if (!against || i < against.first || i > against.first && (other === line || other === undefined && against.other.more)) {
      return listingLine('', number, line);
    }
    return listingLine(i === against.first ? '.differs.first' : '.differs', number, ...marked(line, other ?? ''));
  });
  if (excerpt.more) rows.push(listingLine('.quiet', '', '…'));
  else if (against && against.first >= lines.length) rows.push(listingLine('.differs.first', '', '⟨end of output⟩'));
  else if (!lines.length) rows.push(listingLine('.quiet', '', '⟨empty⟩'));
  return el('div.listing', ...rows);
}

/**
 * @param {Excerpt | undefined} expected @param {Excerpt | undefined} got @param {number | undefined} line Of the first difference in got.
 * @param {string} [subject] A file or standard error, where they are not of standard output.
 */
function outputs(expected, got, line, subject) {
  const where = subject ? ` in ${subject}` : '';
  if (!expected || !got || !line) {
    return (expected || got) && el('div.sides', expected && captioned('An accepted answer', listing(expected)), got && captioned(`Output${where}`, listing(got)));
  }
  const first = Math.max(0, Math.min(line - got.first_line, got.lines?.length ?? 0, expected.lines?.length ?? 0));
  return keepDifferenceInSight(el('div.sides',
    el('div.expected', captioned(`Expected${where}`, listing(expected, { other: got, first }))),
    el('div.got', captioned(`Got${where}`, listing(got, { other: expected, first })))));
}
