// Two programs side by side, with their matching passages linked.

/**
 * @typedef {{file: string, first_line: number, last_line: number}} Lines
 * @typedef {{a: Lines, b: Lines}} Passage
 * @typedef {'a' | 'b'} Side
 */

const PASSAGE_COLOURS = 4; // similar.css has as many
/** @type {Side[]} */
const SIDES = ['a', 'b'];

/** Says which passage each line of a file is in. A passage within another wins. @param {Passage[]} passages @param {Side} side @param {string} path */
function passagesByLine(passages, side, path) {
  const length = (/** @type {number} */ i) => passages[i][side].last_line - passages[i][side].first_line;
  /** @type {Map<number, number>} */
  const byLine = new Map();
  for (const i of [...passages.keys()].filter((n) => passages[n][side].file === path).sort((m, n) => length(n) - length(m))) {
    for (let line = passages[i][side].first_line; line <= passages[i][side].last_line; line++) byLine.set(line, i);
  }
  return byLine;
}

/** One program. Its files without a passage are drawn only when opened. @param {SourceFile[]} files @param {Passage[]} passages @param {Side} side */
function sidePane(files, passages, side) {
  const pane = set(el('div.pane'), { tabindex: 0 });
  for (const file of files) {
    const byLine = passagesByLine(passages, side, file.path);
    const classOf = (/** @type {number} */ line) => {
      const i = byLine.get(line);
      return i === undefined ? '' : `passage-${i} colour-${i % PASSAGE_COLOURS}`;
    };
    const code = () => [sourceView(file, { classOf })];
    const view = byLine.size || !passages.length ? el('div', el('p.path', file.path), ...code()) : folded(`${file.path}: no passage`, code);
    pane.append(set(view, { 'data-path': file.path }));
  }
  if (!files.length) pane.append(el('p.empty', 'This page has no room for the source.'));
  return pane;
}

/**
 * Call start once the elements are in the page.
 * @param {Record<Side, HTMLElement>} labels @param {Record<Side, SourceFile[]>} files @param {Passage[]} passages
 */
function sideBySide(labels, files, passages) {
  const panes = { a: sidePane(files.a, passages, 'a'), b: sidePane(files.b, passages, 'b') };
  const range = (/** @type {Lines} */ lines) => `${lines.first_line}–${lines.last_line}`;
  const buttons = passages.map((p, i) => set(button(`.action.colour-${i % PASSAGE_COLOURS}`, () => choose(i), `${range(p.a)} ↔ ${range(p.b)}`),
    { title: `${p.a.file} and ${p.b.file}` }));

  /** Brings a passage into view. @param {number} i @param {Side} [clicked] That side stays where it is. */
  function choose(i, clicked) {
    buttons.forEach((b, n) => set(b, { 'aria-pressed': String(n === i) }));
    const tops = SIDES.map((side) => {
      const pane = panes[side];
      for (const line of pane.querySelectorAll('.chosen')) line.classList.remove('chosen');
      for (const line of pane.querySelectorAll(`.passage-${i}`)) line.classList.add('chosen');
      const { file, first_line: first } = passages[i][side];
      const view = [...pane.children].find((child) => child.getAttribute('data-path') === file);
      const line = view?.querySelector(`[data-line="${first}"]`);
      return line ? line.getBoundingClientRect().top - pane.getBoundingClientRect().top : 0;
    });
    const level = clicked ? tops[SIDES.indexOf(clicked)] : 48;
    SIDES.forEach((side, n) => { panes[side].scrollTop += tops[n] - level; });
  }

  for (const side of SIDES) {
    panes[side].addEventListener('click', ({ target }) => {
      const found = /passage-(\d+)/.exec(/** @type {Element} */ (target).closest('.line')?.className ?? '');
      if (found) choose(Number(found[1]), side);
    });
  }
  return {
    links: el('div.passages', el('span.quiet', passages.length ? 'Matching lines' : 'No stretch of statements matches.'), ...buttons),
    sides: el('div.programs', ...SIDES.map((side) => el('div', el('p', labels[side]), panes[side]))),
    start: () => passages.length && choose(0),
  };
}
