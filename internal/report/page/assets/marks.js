// A student's marks and comment: what the grades have, with what was typed over it. Also marks.csv.

/** @typedef {{name: string, max: number, problem?: string}} Mark */

const manual = summary.manual ?? [];
const COMMENT = 'comment';
const markColumns = [...manual.map((mark) => mark.name), COMMENT];

/** @param {Record<string, string | number> | undefined} values @param {string} column */
const valueIn = (values, column) => (values && Object.hasOwn(values, column) ? String(values[column]) : undefined);

/** What the last run of grade had. @param {Student} s @param {string} column */
const gradedValue = (s, column) => (column === COMMENT ? s.comment : valueIn(s.marks, column)) ?? '';

/** @param {Student} s @param {string} column */
const currentValue = (s, column) => valueIn(drafts.get(s)?.fields, column) ?? gradedValue(s, column);

/** Takes a decimal comma too. @param {string} text @returns {number} NaN for anything else. */
function parseMark(text) {
  const plain = text.normalize('NFKC').trim().replace(',', '.');
  return /^(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN;
}

/** @param {Mark} mark @param {string} text */
const isValidMark = (mark, text) => parseMark(text) <= mark.max;

/** The value as marks.csv has it. @param {string} column @param {string} text */
function cellOf(column, text) {
  const mark = manual.find(({ name }) => name === column);
  return mark && isValidMark(mark, text) ? pointsOutOf(parseMark(text), mark.max) : text.replaceAll('\u00a0', ' ').trim();
}

/** @param {Student} s @param {string} column @param {string} text */
const differsFromGrades = (s, column, text) => cellOf(column, text) !== gradedValue(s, column);

/** The digest of the student's files, as marks.csv has it. @param {Student} s */
const presentWork = (s) => s.work ?? 'none';

/** @param {Student} s */
const gradedWork = (s) => s.marked_work ?? presentWork(s);

/** @param {Student} s */
const hasMarking = (s) => markColumns.some((column) => currentValue(s, column).trim());

/** The work that the marks and the comment were given for. @param {Student} s */
function markedWork(s) {
  const draft = drafts.get(s);
  if (!hasMarking(s)) return presentWork(s);
  return draft && (Object.keys(draft.fields).length || draft.work === presentWork(s)) ? draft.work : gradedWork(s);
}

/** @param {Student} s */
const hasChanged = (s) => markedWork(s) !== presentWork(s);

/** The marks that a grade needs. Staff's own score, or having handed in nothing, needs none. @param {Student} s */
const neededMarks = (s) => manual.filter((mark) => s.unmarked?.includes(mark.name) || gradedValue(s, mark.name));

/** @param {Student} s */
const isUnmarked = (s) => neededMarks(s).some((mark) => !isValidMark(mark, currentValue(s, mark.name)));

/** @param {Student} s */
const isUnsaved = (s) => drafts.get(s)?.saved === false;

/** @param {Student} s */
const isNotInGrades = (s) => markedWork(s) !== gradedWork(s) || markColumns.some((column) => differsFromGrades(s, column, currentValue(s, column)));

/** @param {Student} s @returns {number | null} */
function marksTotal(s) {
  const given = manual.filter((mark) => isValidMark(mark, currentValue(s, mark.name)));
  return given.length ? given.reduce((sum, mark) => sum + Number(cellOf(mark.name, currentValue(s, mark.name))), 0) : null;
}

/** Words for the search. @param {Student} s @returns {string[]} */
const markingStates = (s) => [isUnmarked(s) ? 'unmarked' : neededMarks(s).length && 'marked', hasChanged(s) && 'work changed'].flatMap((state) => state || []);

/**
 * @param {Student} s @param {Record<string, string>} fields
 * @param {boolean} seen Whether the marker has the student's present work before them.
 */
function recordTyped(s, fields, seen) {
  keepDraft(s, { fields: { ...drafts.get(s)?.fields, ...fields }, work: seen ? presentWork(s) : markedWork(s), saved: false });
}

/** Quotes a cell, and adds the apostrophe of marks.Guarded, which --marks takes off. @param {string} text */
function csvCell(text) {
  const safe = /^'*[=+\-@＝＋－＠]/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** Everyone who handed in has a row, so that marking can go on in a spreadsheet. */
function marksFile() {
  const rows = students.filter((s) => s.work || hasMarking(s))
    .map((s) => [s.student, ...markColumns.map((column) => cellOf(column, currentValue(s, column))), markedWork(s)]);
  // Excel reads UTF-8 only after a byte-order mark.
  return `\ufeff${[['student', ...markColumns, 'work'], ...rows].map((row) => `${row.map(csvCell).join(',')}\r\n`).join('')}`;
}

function saveMarks() {
  const address = URL.createObjectURL(new Blob([marksFile()], { type: 'text/csv' }));
  set(el('a'), { href: address, download: 'marks.csv' }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
  drafts.forEach((draft, student) => draft.saved || keepDraft(student, { ...draft, saved: true }));
  showMarking();
}
