// A student's marks and comment, and how far their marking has come.

/** @typedef {{name: string, max: number, min?: number, problem?: string, bonus?: boolean}} Mark */

const manual = summary.manual ?? [];
const COMMENT = 'comment';
const markColumns = [...manual.map((mark) => mark.name), COMMENT];

/** In bytes, as --marks has it. */
const LONGEST_TEXT = 32 << 10;

/** Takes a decimal comma too. @param {string} text @returns {number} NaN for anything else. */
function parsePoints(text) {
  const plain = text.normalize('NFKC').trim().replace(',', '.').replace('−', '-');
  return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN;
}

/** @param {Mark} mark @param {string} text */
const isValidMark = (mark, text) => parsePoints(text) >= (mark.min ?? 0) && parsePoints(text) <= mark.max;

/** @param {string} field */
const markNamed = (field) => manual.find(({ name }) => name === field);

/** The value of a cell in which this was typed. @param {string} field @param {string} text */
function valueTyped(field, text) {
  const mark = markNamed(field);
  if (mark && isValidMark(mark, text)) return pointsOutOf(parsePoints(text), mark.max);
  return text.trim() ? text : '';
}

/** @param {string} what @param {string} text */
function lengthFault(what, text) {
  const mayBeTooLong = text.length * 3 > LONGEST_TEXT; // a unit of UTF-16 takes at most 3 bytes
  return mayBeTooLong && utf8.encode(text).length > LONGEST_TEXT ? `The ${what} is longer than 32 KiB.` : '';
}

/** Why --marks would refuse what was typed, if it would. @param {Cell} cell */
function faultIn({ field, draft }) {
  const mark = markNamed(field);
  if (!draft?.value) return '';
  if (mark) return isValidMark(mark, draft.value) ? '' : `${mark.name} must be a number from ${points(mark.min ?? 0)} to ${points(mark.max)}.`;
  return field === COMMENT ? lengthFault(COMMENT, draft.value) : '';
}

/** @param {Student} s @param {string} column */
const currentValue = (s, column) => cellValue(cellAt(s.student, column));

/** Whether a student's cell counts: it is not a mark that the assignment has lost, nor a withdrawn remark. @param {Cell} cell */
const isLive = ({ field }) => markColumns.includes(field) || isLiveRemark(remarkIn(field));

/** @param {Student} s */
const liveCells = (s) => ownCells(s.student).filter(isLive);

/** @param {Student} s */
const hasMarking = (s) => liveCells(s).some((cell) => cellValue(cell) || conflictIn(cell).length);

/** @param {Student} s */
const hasChanged = (s) => ownCells(s.student).some((cell) => isOutdated(cell) && isLive(cell));

/** @param {Student} s */
const hasConflict = (s) => conflictsOf(s).length > 0;

/** The cells in conflict that hold a student's grade: their own, and those of their remarks. @param {Student} s */
function conflictsOf(s) {
  const shared = remarksOf(s).flatMap((id) => [textCell(id), pointsCell(id)]);
  return [...liveCells(s), ...shared].filter((cell) => conflictIn(cell).length);
}

/** The marks that a grade needs. Staff's own score, or having handed in nothing, needs none. @param {Student} s */
const neededMarks = (s) => manual.filter(({ name }) => s.unmarked?.includes(name) || keptValues(cellAt(s.student, name)).some(Boolean));

/** A bonus or a deduction may stay empty. @param {Mark} mark */
const isOptional = (mark) => mark.bonus || !mark.max;

/** @param {Student} s */
const isUnmarked = (s) => neededMarks(s).some((mark) => !isOptional(mark) && !isValidMark(mark, currentValue(s, mark.name)));

/** @param {Cell} cell */
const isUnsaved = (cell) => cell.draft?.saved === false;

/** @param {Student} s @returns {number | null} */
function marksTotal(s) {
  const given = manual.filter((mark) => isValidMark(mark, currentValue(s, mark.name)));
  return given.length ? given.reduce((sum, mark) => sum + Number(currentValue(s, mark.name)), 0) : null;
}

/** Words for the search. @param {Student} s @returns {string[]} */
function markingStates(s) {
  const states = [isUnmarked(s) ? 'unmarked' : neededMarks(s).length && 'marked', hasChanged(s) && 'work changed', hasConflict(s) && 'conflict'];
  return states.flatMap((state) => state || []);
}

/** A slip of the keys does not say that the mark holds for the present work. @param {Cell} cell @param {string} typed */
function recordTyped(cell, typed) {
  const mark = markNamed(cell.field);
  const work = mark && !isValidMark(mark, typed) ? workOf(cell) : undefined;
  changeCell(cell, valueTyped(cell.field, typed), { typed, work });
}

/** Says that cells hold for the present work. It settles no conflict. @param {Cell[]} cells */
function confirmCells(cells) {
  for (const cell of cells.filter((c) => isOutdated(c) && !conflictIn(c).length)) changeCell(cell, cellValue(cell));
}

/** The changes of a student that the grades lack, but for a mark that the assignment has lost. @param {Student} s */
const changesOf = (s) =>
  ownCells(s.student).filter(({ draft, field }) => draft && (markColumns.includes(field) || isKnownRemark(remarkIn(field))));

/** @param {Student} s */
const isNotInGrades = (s) => changesOf(s).length > 0;
