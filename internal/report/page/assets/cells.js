// Every mark, comment and remark is a cell: the versions that the grades have, and a change that was typed over them.
// internal/class/marks names the versions in the same way, and takes the changes in.

/**
 * @typedef {{id: string, value: string, works?: string[]}} Version
 * @typedef {{student?: string, field: string, versions: Version[], past?: string[]}} KeptCell
 * @typedef {{from: string[], value: string, typed?: string, work: string, saved: boolean, time: number}} Draft
 *   From is the version that the change started from, and then each that was saved. Work is what it was typed for.
 * @typedef {{owner: string, field: string, versions: Version[], past: string[], draft?: Draft}} Cell
 *   The owner is a student's ID, or SHARED. It has a draft only while the grades lack that change.
 */

/** The owner of the remarks' texts and points. */
const SHARED = '';

/** @type {Map<string, Map<string, Cell>>} By owner and field. */
const markCells = new Map();

/** @param {string} owner @param {string} field @returns {Cell} */
function cellAt(owner, field) {
  const fields = markCells.get(owner) ?? new Map();
  if (!fields.has(field)) markCells.set(owner, fields.set(field, { owner, field, versions: [], past: [] }));
  return fields.get(field);
}

/** @param {string} owner */
const ownCells = (owner) => [...markCells.get(owner)?.values() ?? []];

const allCells = () => [...markCells.keys()].flatMap(ownCells);

for (const { student = SHARED, field, versions, past = [] } of summary.kept_marks ?? []) {
  Object.assign(cellAt(student, field), { versions, past });
}

const utf8 = new TextEncoder();

/** FNV-1a. @param {string} text */
function shortHash(text) {
  const sum = utf8.encode(text).reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5);
  return (sum >>> 0).toString(16).padStart(8, '0');
}

/** @param {Cell} cell */
const baseOf = (cell) => cell.versions.map((version) => version.id).join('+');

/** A draft's versions, from the one that it started from to the one with its value. @param {Draft} draft */
function chainOf({ from, value }) {
  const last = from[from.length - 1];
  const isUnchanged = last ? !last.includes('+') && last.startsWith(shortHash(value)) : !value;
  return isUnchanged ? from : [...from, shortHash(value) + shortHash(`${last}>${value}`)];
}

/** @param {Cell} cell @param {string} id */
const hasSeen = (cell, id) => !id || cell.past.includes(id) || cell.versions.some((version) => version.id === id);

/** Whether the grades lack a draft's value, or that it holds for the draft's work. @param {Cell} cell @param {Draft} draft */
function isNews(cell, draft) {
  const id = chainOf(draft).at(-1) ?? '';
  const version = cell.versions.find((v) => v.id === id);
  if (!version) return !hasSeen(cell, id);
  return cell.owner !== SHARED && !!draft.value && !version.works?.includes(draft.work);
}

/** The different values that the grades have. More than one is a conflict. @param {Cell} cell */
const keptValues = (cell) => [...new Set(cell.versions.map((version) => version.value))];

/** @param {Cell} cell */
const keptValue = ({ versions }) => (versions.every((version) => version.value === versions[0].value) ? versions[0]?.value ?? '' : '');

/** @param {Cell} cell */
const cellValue = (cell) => cell.draft?.value ?? keptValue(cell);

/** The values that were given without knowledge of each other, or none. @param {Cell} cell @returns {string[]} */
function conflictIn(cell) {
  // Each key that is typed asks this of the whole class, so the usual answer comes first.
  if (cell.draft ? cell.draft.from[0] === baseOf(cell) : cell.versions.length < 2) return [];
  let values = keptValues(cell);
  if (cell.draft) {
    const known = chainOf(cell.draft).flatMap((ids) => ids.split('+'));
    // A tab with a newer report may have made the draft, from a version that this one has never seen.
    const isNewer = !cell.draft.from[0].split('+').some((id) => hasSeen(cell, id));
    const others = isNewer ? [] : cell.versions.filter((version) => !known.includes(version.id));
    values = [...new Set([cell.draft.value, ...others.map((version) => version.value)])];
  }
  return values.length > 1 ? values : [];
}

/** What a change that is typed now starts from. In a conflict that is every side, which settles it. @param {Cell} cell */
function startOf(cell) {
  if (!cell.draft) return [baseOf(cell)];
  if (!conflictIn(cell).length) return cell.draft.from;
  return [[...new Set([...cell.versions.map((version) => version.id), ...cell.draft.from.slice(1)])].join('+')];
}

/** The digest of the student's files, as marks.csv has it. @param {Student | undefined} s */
const presentWork = (s) => s?.work ?? 'none';

/** The present work if one of the versions holds for it, or else an earlier one. @param {Cell} cell @param {Version[]} versions */
function workAmong(cell, versions) {
  const present = presentWork(studentsByID.get(cell.owner));
  const works = versions.flatMap((version) => version.works ?? []);
  return works.includes(present) ? present : works[0] ?? present;
}

/** The work that a student's cell was given for. An empty one holds for any. @param {Cell} cell */
const workOf = (cell) => (cellValue(cell) ? cell.draft?.work ?? workAmong(cell, cell.versions) : workAmong(cell, []));

/** @param {Cell} cell */
const isOutdated = (cell) => workOf(cell) !== presentWork(studentsByID.get(cell.owner));
