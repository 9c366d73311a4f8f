// Writes marks.csv. Each value says which version it came from, so that only a change changes anything, however old the file.

const REMARK_COLUMNS = { id: 'remark id', text: 'remark text', points: 'remark points', at: 'remark at' };
const FORMULA = /^'*[=+\-@＝＋－＠]/;

/** Quotes a cell, and adds the apostrophe of marks.Guarded, which --marks takes off. @param {string} text */
function csvCell(text) {
  const safe = FORMULA.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]|^\s|\s$/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** As marks.GuardedText: a spreadsheet would save 1/2 as a date. @param {string} text */
const textCSV = (text) => csvCell(!FORMULA.test(text) && /^\P{L}*[0-9]\P{L}*$/u.test(text) ? `'${text}` : text);

/** A cell as the file has it. What --marks would refuse is left out. @param {Cell} cell */
function writtenCell(cell) {
  if (faultIn(cell)) return { text: '', chain: [baseOf(cell)] };
  const value = cellValue(cell);
  const text = cell.field.startsWith('points:') || markNamed(cell.field) ? value : textCSV(value);
  return cell.draft ? { text: text || '-', chain: chainOf(cell.draft) } : { text, chain: [baseOf(cell)] };
}

/**
 * @param {Record<string, string>} plain The row's student, remark and work, by column.
 * @param {[string, Cell][]} cells Each with its column.
 * @returns {Map<string, string>}
 */
function fileRow(plain, cells) {
  const row = new Map(Object.entries(plain).map(([column, text]) => [column, csvCell(text)]));
  const chains = [];
  for (const [column, cell] of cells) {
    const { text, chain } = writtenCell(cell);
    row.set(column, text);
    // With the past, two files agree even in a folder that has seen neither.
    if (chain.at(-1)) chains.push(`${cell.field}=${[cell.past.join('+'), ...chain].filter(Boolean).join('>')}`);
  }
  return row.set('based on', csvCell(chains.join(' | ')));
}

/** A row says which work was marked, so marks for different versions of it get a row each. @param {Student} s */
function studentRows(s) {
  const cells = markColumns.map((column) => cellAt(s.student, column));
  const firstWork = workOf(cells.find(cellValue) ?? cells[0]);
  const byWork = Map.groupBy(cells, (cell) => (cellValue(cell) ? workOf(cell) : firstWork));
  const marks = [...byWork].map(([work, group]) => fileRow({ student: s.student, work }, group.map((cell) => [cell.field, cell])));
  const remarks = ownCells(s.student).filter((cell) => isKnownRemark(remarkIn(cell.field)) && (cell.draft || cellValue(cell)));
  const given = remarks.map((cell) =>
    fileRow({ student: s.student, [REMARK_COLUMNS.id]: remarkIn(cell.field), work: workOf(cell) }, [[REMARK_COLUMNS.at, cell]]));
  return [...marks, ...given];
}

/** Everyone who handed in has a row, so that marking can go on in a spreadsheet. */
function marksFile() {
  const remarks = remarkIDs().filter(isKnownRemark).map((id) =>
    fileRow({ [REMARK_COLUMNS.id]: id }, [[REMARK_COLUMNS.text, textCell(id)], [REMARK_COLUMNS.points, pointsCell(id)]]));
  const rows = [...students.filter((s) => s.work || hasMarking(s) || isNotInGrades(s)).flatMap(studentRows), ...remarks];
  const hasRemarks = rows.some((row) => row.has(REMARK_COLUMNS.id));
  const columns = ['student', ...markColumns, ...(hasRemarks ? Object.values(REMARK_COLUMNS) : []), 'work', 'based on'];
  const lines = [columns.map(csvCell), ...rows.map((row) => columns.map((column) => row.get(column) ?? ''))];
  // Excel reads UTF-8 only after a byte-order mark.
  return `\ufeff${lines.map((line) => `${line.join(',')}\r\n`).join('')}`;
}

function saveMarks() {
  reloadDrafts(); // a tab that was asleep has missed the others' changes
  const address = URL.createObjectURL(new Blob([marksFile()], { type: 'text/csv' }));
  set(el('a'), { href: address, download: 'marks.csv' }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
  for (const cell of allCells()) {
    if (cell.draft && isUnsaved(cell) && !faultIn(cell)) keepDraft(cell, { ...cell.draft, from: chainOf(cell.draft), saved: true });
  }
  showMarking();
}
