// @ts-nocheck
// The grid of students by cases. Only the rows in sight exist as elements.

const ROW_HEIGHT = 22;
const SPARE_ROWS = 6;

const grid = byId('grid');
const gridBody = byId('grid-body');

const view = {
  /** @type {Student[]} After sorting, filter and search. */
  rows: students,
  /** @type {Student[]} */
  sorted: students,
  /** @type {Map<number, HTMLElement>} By position in rows. */
  drawn: new Map(),
  /** @type {Filter | undefined} */
  filter: undefined,
  /** The position of the one problem that is looked at, or -1. */
  problem: -1,
  /** @type {Place[]} The cases from left to right. */
  columns: [],
  order: { by: 'student', descending: false },
  /** Row -1 is the headings, and column -1 the student's name. */
  cursor: { row: 0, column: -1 },
  frozenWidth: 0,
};

/** @param {Place} [place] @returns {number} Or -1. */
const columnOf = (place) => view.columns.findIndex((c) => c.problem === place?.problem && c.index === place.index);

/** Applies the filter and the search. @param {{stay?: boolean}} [options] Whether to stay at the same rows, and not go to the first. */
function refresh({ stay } = {}) {
  const matching = found(view.sorted);
  view.rows = matching.filter((s) => view.filter?.test(s) ?? true);
  gridBody.style.height = `${view.rows.length * ROW_HEIGHT}px`;
  set(grid, { 'aria-rowcount': view.rows.length + 1 });
  view.cursor.row = Math.min(view.cursor.row, stay ? Math.max(0, view.rows.length - 1) : 0);
  if (!stay) grid.scrollTop = 0;
  const total = students.length.toLocaleString('en');
  fill(byId('count'), view.rows.length === students.length ? total : `${view.rows.length.toLocaleString('en')} of ${total}`);
  explainSearch(matching.length - view.rows.length);
  markFilter();
  redrawRows();
}

function redrawRows() {
  view.drawn.clear();
  fill(gridBody);
  drawRows();
}

function drawRows() {
  const first = Math.max(0, Math.floor(grid.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  const end = Math.min(view.rows.length, Math.ceil((grid.scrollTop + innerHeight) / ROW_HEIGHT) + SPARE_ROWS);
  for (const [position, row] of view.drawn) {
    if (position >= first && position < end) continue;
    row.remove();
    view.drawn.delete(position);
  }
  // Backwards, so that each row can go in before the next and the order of elements is that of rows.
  for (let position = end - 1; position >= first; position--) {
    if (view.drawn.has(position)) continue;
    view.drawn.set(position, gridBody.insertBefore(newRow(position), view.drawn.get(position + 1) ?? null));
  }
  markCursor();
}

/** Cells are cloned from these, which is quicker than making each. */
const cellModels = Object.fromEntries(Object.entries(CASE_VERDICTS).map(([letter, meaning]) =>
  [letter, set(el(`span.cell.${letter}`, glyph(letter)), { role: 'gridcell', 'aria-label': meaning })]));

/** @param {number} position */
function newRow(position) {
  const s = view.rows[position];
  const adjusted = s.adjustments?.length && s.score !== s.earned && !awaitsMarks(s) && s.status !== 'excused';
  const grade = s.status === 'excused' ? set(el('span.quiet', 'EX'), { title: 'Excused' }) : points(s.score);
  const score = awaitsMarks(s) ? set(el('i.quiet', points(s.earned)), { title: 'So far: the grade waits for marks' }) : grade;
  const row = el('div.row',
    set(el('span.who', el('span.id.clip', s.student), s.name && s.name !== s.student && el('span.name.quiet.clip', s.name), lateTag(s)), { role: 'rowheader' }),
    set(el('span.points', adjusted && set(el('span.tag', '±'), { title: `Adjusted from ${points(s.earned)}` }), score), { role: 'gridcell' }),
    manual.length && set(el('span.marks', hasChanged(s) && set(el('span.tag', 'old'), { title: 'The work has changed since it was marked' }),
      neededMarks(s).length && points(marksTotal(s)), isUnmarked(s) && marksTotal(s) !== null && '…'), { role: 'gridcell' }));
  shownProblems().forEach((problem) => {
    const outcome = s.results[problem];
    if (severalProblems) row.append(set(el('span.subtotal', points(outcome.points)), { role: 'gridcell', 'data-problem': problem }));
    for (const letter of outcome.cells) row.append(cellModels[letter].cloneNode(true));
    if (outcome.cells) return;
    const cases = problems[problem].cases.length;
    row.append(set(el(`span.band.${outcome.verdict}`, el('span.clip', verdictOf(outcome))), { role: 'gridcell', 'aria-colspan': cases, 'data-problem': problem, '--cases': cases }));
  });
  row.style.top = `${position * ROW_HEIGHT}px`;
  return set(row, { role: 'row', 'aria-rowindex': position + 2, 'data-position': position });
}

/** The element that shows each column of a row; a band shows many. @param {HTMLElement} row */
function cellsOf(row) {
  return [...row.querySelectorAll('.cell, .band, .case')].flatMap((cell) => Array(Number(cell.getAttribute('aria-colspan') ?? 1)).fill(cell));
}

/** @returns {HTMLElement | undefined} */
function markCursor() {
  document.getElementById('cursor')?.removeAttribute('id');
  grid.removeAttribute('aria-activedescendant');
  const row = view.cursor.row < 0 ? /** @type {HTMLElement} */ (byId('grid-head').lastElementChild) : view.drawn.get(view.cursor.row);
  if (!row) return undefined;
  set(grid, { 'aria-activedescendant': 'cursor' });
  return set(cellsOf(row)[view.cursor.column] ?? row.firstElementChild, { id: 'cursor' });
}

/** @param {number} row @param {number} column */
function moveCursor(row, column) {
  view.cursor = { row: Math.max(-1, Math.min(row, view.rows.length - 1)), column: Math.max(-1, Math.min(column, view.columns.length - 1)) };
  const top = view.cursor.row * ROW_HEIGHT;
  grid.scrollTop = Math.min(top, Math.max(grid.scrollTop, top + ROW_HEIGHT - bodyHeight()));
  drawRows();
  const cell = markCursor();
  if (cell?.matches('.cell, .case')) {
    const left = cell.getBoundingClientRect().left - grid.getBoundingClientRect().left + grid.scrollLeft;
    grid.scrollLeft = Math.min(left - view.frozenWidth, Math.max(grid.scrollLeft, left + cell.offsetWidth + 2 - grid.clientWidth));
  } else if (view.cursor.column < 0) {
    grid.scrollLeft = 0;
  }
  describeCell(view.rows[view.cursor.row], view.columns[view.cursor.column]);
}

const bodyHeight = () => grid.clientHeight - byId('grid-head').offsetHeight;

/** @param {Student | undefined} student None for a heading. @param {Place} [place] */
function describeCell(student, place) {
  if (!student) {
    fill(byId('pointer'), place && `${caseName(place)} · Enter shows who failed it`);
    return;
  }
  const letter = place && letterAt(student, place);
  fill(byId('pointer'), [student.student, student.name, letter && caseName(place), letter && CASE_VERDICTS[letter]].filter(Boolean).join(' · '));
}

/** Finds the row and column under the mouse. @param {Event} event */
function targetOf(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const cell = /** @type {HTMLElement} */ (target.closest('.band') ?? target);
  const row = /** @type {HTMLElement | null} */ (cell.closest('[data-position]'));
  if (!row) return undefined;
  const column = cell.dataset.problem ? view.columns.findIndex((c) => c.problem === Number(cell.dataset.problem)) : cellsOf(row).indexOf(cell);
  return { row: Number(row.dataset.position), column, isCase: cell.matches('.cell') };
}

/** @param {KeyboardEvent} event */
function onGridKey(event) {
  if (event.target !== grid || event.altKey) return;
  const { row, column } = view.cursor;
  const page = Math.max(1, Math.floor(bodyHeight() / ROW_HEIGHT));
  const far = event.ctrlKey || event.metaKey;
  /** @type {Record<string, [number, number]>} */
  const moves = {
    ArrowUp: [row - 1, column], ArrowDown: [row + 1, column], ArrowLeft: [row, column - 1], ArrowRight: [row, column + 1],
    PageUp: [Math.max(0, row - page), column], PageDown: [row + page, column],
    Home: far ? [0, column] : [row, -1], End: far ? [Infinity, column] : [row, Infinity],
  };
  if (event.key === 'Enter' || event.key === ' ') {
    if (view.rows[row]) openDetail(view.rows[row], undefined, view.columns[column] ?? view.filter?.place);
    else if (view.columns[column]) toggleFilter(failing(view.columns[column]));
  } else if (moves[event.key]) {
    moveCursor(...moves[event.key]);
    markCursor()?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  } else {
    return;
  }
  event.preventDefault();
}

function showGrid() {
  const used = new Set(['A']);
  for (const student of students) for (const outcome of student.results) for (const letter of outcome.cells) used.add(letter);
  fill(byId('legend'), ...Object.entries(CASE_VERDICTS).map(([letter, meaning]) => used.has(letter) && el('li', verdictKey(letter), meaning)));

  addEventListener('resize', fitGrid);
  addEventListener('resize', drawRows);
  grid.addEventListener('scroll', drawRows);
  grid.addEventListener('keydown', onGridKey);
  gridBody.addEventListener('mouseover', (event) => {
    const at = targetOf(event);
    if (at) describeCell(view.rows[at.row], at.isCase ? view.columns[at.column] : undefined);
  });
  gridBody.addEventListener('click', (event) => {
    const at = targetOf(event);
    if (!at) return;
    view.cursor = { row: at.row, column: at.column };
    markCursor();
    const place = view.columns[at.column];
    openDetail(view.rows[at.row], undefined, at.isCase ? place : place ? { ...place, index: -1 } : view.filter?.place);
  });
}
