// The grid's headings, its order, and the widths of its columns.

const LABEL_LENGTH = 17;
const SUBTOTAL_WIDTH = 52; // grid.css has the same figure

/** @param {Problem} problem */
const pointsKey = (problem) => `points in ${problem.problem}`;

/** @type {Map<string, (s: Student) => string | number | null>} What the grid can be sorted by. */
const sortKeys = new Map();
sortKeys.set('student', (s) => s.student).set('name', (s) => s.name || null).set('score', scoreSoFar).set('marks', marksTotal);
problems.forEach((p, problem) => sortKeys.set(pointsKey(p), (s) => s.results[problem].points));

/** Sorts, or reverses if already sorted so. @param {string} by */
function sortBy(by) {
  view.order = { by, descending: view.order.by === by ? !view.order.descending : by !== 'student' && by !== 'name' };
  sortRows();
  visit();
}

/** What has no value comes last either way. */
function sortRows() {
  const { by, descending } = view.order;
  view.sorted = students.map((student) => ({ student, value: sortKeys.get(by)?.(student) ?? null })).sort(({ value: a }, { value: b }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return (typeof a === 'string' ? collator.compare(a, String(b)) : a - Number(b)) * (descending ? -1 : 1);
  }).map((entry) => entry.student);
  markOrder();
  refresh();
}

function markOrder() {
  const controls = [...grid.querySelectorAll('[data-sort]')];
  for (const control of controls) {
    control.removeAttribute('data-order');
    control.parentElement?.removeAttribute('aria-sort');
  }
  const order = view.order.descending ? 'descending' : 'ascending';
  const chosen = controls.find((control) => control.getAttribute('data-sort') === view.order.by);
  chosen?.setAttribute('data-order', order);
  chosen?.parentElement?.setAttribute('aria-sort', order);
}

/** Keeps the end, where numbered cases differ. @param {string} name */
function shortened(name) {
  const characters = [...name];
  return characters.length > LABEL_LENGTH ? `${characters.slice(0, LABEL_LENGTH - 5).join('')}…${characters.slice(-4).join('')}` : name;
}

/** @param {string} by @param {string} label */
const sorter = (by, label) => set(button('', () => sortBy(by), label), { 'data-sort': by });

/** @param {string} selector @param {...Child} children */
const columnHeading = (selector, ...children) => set(el(selector, ...children), { role: 'columnheader' });

/** @param {Place} place @param {boolean} isSuspect */
function caseHeading(place, isSuspect) {
  const c = problems[place.problem].cases[place.index];
  const filter = failing(place);
  const cell = columnHeading(isSuspect ? 'span.case.clip.suspect' : 'span.case.clip', `${isSuspect ? '! ' : ''}${shortened(c.name)}`);
  cell.addEventListener('click', () => toggleFilter(filter));
  return set(cell, { 'data-filter': filter.label, title: `${c.name}${c.hidden ? ' (hidden)' : ''}${isSuspect ? ' (suspect)' : ''}: show who failed it` });
}

/** A title over some columns. It stays in sight while any of them is. @param {string} classes @param {string} label @param {number} cases */
const spanning = (classes, label, cases) => set(el(`span.span${classes}`, el('span.clip', label)), { title: label, '--cases': cases });

/** @param {Problem} problem */
function groupSpans({ cases }) {
  const starts = cases.flatMap((c, i) => (i === 0 || c.group !== cases[i - 1].group ? [i] : []));
  return [severalProblems && el('span.subtotal'), ...starts.map((start, i) => spanning('', cases[start].group, (starts[i + 1] ?? cases.length) - start))];
}

function drawHead() {
  const shown = shownProblems().map((problem) => problems[problem]);
  const suspects = new Set((summary.suspect_cases ?? []).map((suspect) => caseName(placeOf(suspect))));
  const hasNames = students.some((s) => s.name);
  const strip = (/** @type {Child[]} */ ...children) =>
    set(el('div.row', el('span.who'), el('span.points'), manual.length && el('span.marks'), ...children), { 'aria-hidden': 'true' });
  const headings = shownProblems().flatMap((problem) => {
    const p = problems[problem];
    return [severalProblems && columnHeading('span.subtotal', set(sorter(pointsKey(p), `/${points(p.points)}`), { 'aria-label': `Points in ${titleOf(p)}` })),
      ...p.cases.map((_, index) => caseHeading({ problem, index }, suspects.has(caseName({ problem, index }))))];
  });
  view.columns = shownProblems().flatMap((problem) => problems[problem].cases.map((_, index) => ({ problem, index })));
  fill(byId('grid-head'),
    severalProblems && strip(...shown.map((p) => spanning('.problem', titleOf(p), p.cases.length))),
    shown.some((p) => p.cases.some((c) => c.group !== p.cases[0].group)) && strip(...shown.flatMap(groupSpans)),
    set(el('div.row',
      columnHeading('span.who', sorter('student', 'Student'), hasNames && el('span', '·'), hasNames && sorter('name', 'Name')),
      columnHeading('span.points', sorter('score', 'Score')),
      manual.length && columnHeading('span.marks', sorter('marks', 'Marks')),
      ...headings), { role: 'row', 'aria-rowindex': 1 }));
  grid.scrollLeft = 0;
  markOrder();
  fitGrid();
}

/** Makes cells as wide as there is room for, within what is legible. */
function fitGrid() {
  const clamp = (/** @type {number} */ least, /** @type {number} */ value, /** @type {number} */ most) => Math.floor(Math.max(least, Math.min(value, most)));
  const tagLength = (/** @type {Student} */ s) => (s.late ? 7 : 1) + (penaltyDue(s) ? 6 : 0);
  const longestName = students.reduce((n, s) => Math.max(n, s.student.length + (s.name?.length ?? 0) + tagLength(s)), 0);
  const longestCase = view.columns.reduce((n, c) => Math.max(n, problems[c.problem].cases[c.index].name.length), 0);
  const leastWho = students.some((s) => s.name) && !isNarrow() ? 150 : 96;
  const who = clamp(leastWho, longestName * 7.5 + 8, Math.min(260, grid.offsetWidth * 0.3));
  const [scoreWidth, marksWidth] = isNarrow() ? [64, 48] : [76, 76]; // a phone must have room left for cases
  const subtotals = severalProblems ? shownProblems().length : 0;
  const scrollbar = 18;
  const room = grid.offsetWidth - scrollbar - who - scoreWidth - SUBTOTAL_WIDTH * subtotals - (manual.length && marksWidth);
  view.frozenWidth = isNarrow() ? who : who + scoreWidth + (subtotals && SUBTOTAL_WIDTH);
  set(grid, {
    '--row': `${ROW_HEIGHT}px`, '--who': `${who}px`, '--points': `${scoreWidth}px`, '--marks': `${marksWidth}px`,
    '--frozen': `${view.frozenWidth}px`,
    '--cell': `${clamp(12, room / view.columns.length, 34)}px`, '--label': `${Math.ceil(Math.min(longestCase, LABEL_LENGTH) * 6.2) + 18}px`,
  });
}
