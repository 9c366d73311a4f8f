// A remark is a text with points or without, which any number of students have, each at lines of their code or at none.

const NO_LINE = 'all';

/** @param {string} id */
const textCell = (id) => cellAt(SHARED, `text:${id}`);

/** @param {string} id */
const pointsCell = (id) => cellAt(SHARED, `points:${id}`);

/** Where a student has a remark. @param {Student} s @param {string} id */
const placesCell = (s, id) => cellAt(s.student, `remark:${id}`);

/** The remark that a field is of, or "". @param {string} field */
const remarkIn = (field) => /^(?:remark|text|points):(.+)/s.exec(field)?.[1] ?? '';

/** Whether a cell has a value, if only on one side of a conflict. @param {Cell | undefined} cell */
const saysSomething = (cell) => !!cell && (!!cellValue(cell) || conflictIn(cell).length > 0);

/** A remark without a text is withdrawn. @param {string} id */
const isLiveRemark = (id) => !!id && saysSomething(textCell(id));

/** @param {string} id */
const remarkText = (id) => cellValue(textCell(id)) || conflictIn(textCell(id)).filter(Boolean).join(' / ');

/** With the withdrawn ones. */
const remarkIDs = () => [...new Set(ownCells(SHARED).map((cell) => remarkIn(cell.field)))];

/** @param {Student} s */
const remarksOf = (s) => ownCells(s.student).filter(saysSomething).map((cell) => remarkIn(cell.field)).filter(isLiveRemark);

/** @param {Student} s @param {string} id */
const hasRemark = (s, id) => saysSomething(markCells.get(s.student)?.get(`remark:${id}`));

/** @param {string} id */
const holdersOf = (id) => students.filter((s) => hasRemark(s, id));

/** The live remarks and how many students have each, the most used first. @returns {[string, number][]} */
function remarksByUse() {
  const uses = new Map(remarkIDs().filter(isLiveRemark).map((id) => [id, 0]));
  for (const id of students.flatMap(remarksOf)) uses.set(id, (uses.get(id) ?? 0) + 1);
  return [...uses].sort((a, b) => b[1] - a[1] || collator.compare(remarkText(a[0]), remarkText(b[0])));
}

/** @param {Student} s @param {string} id */
const placesOf = (s, id) => cellValue(placesCell(s, id)).split('\n').filter(Boolean);

/** A new place does not say that the others hold for the present work. @param {Student} s @param {string} id @param {string[]} places */
function setPlaces(s, id, places) {
  changeCell(placesCell(s, id), places.join('\n'), { work: workOf(placesCell(s, id)) });
}

/** A line takes the place of no line. @param {Student} s @param {string} id @param {string} place */
function giveRemark(s, id, place) {
  const places = placesOf(s, id);
  if (place === NO_LINE ? hasRemark(s, id) : places.includes(place)) return;
  setPlaces(s, id, [...places.filter((other) => other !== NO_LINE), place]);
}

/** @param {string} id @param {Student[]} from @returns {() => void} What undoes it. */
function takeBack(id, from) {
  const before = from.map((s) => ({ cell: placesCell(s, id), value: cellValue(placesCell(s, id)), work: workOf(placesCell(s, id)) }));
  for (const { cell } of before) changeCell(cell, '');
  return () => before.forEach(({ cell, value, work }) => changeCell(cell, value, { work }));
}

/** @param {string} id */
const deleteRemark = (id) => [textCell(id), pointsCell(id)].forEach((cell) => changeCell(cell, ''));

/** A remark that was deleted before it was saved is not, and --marks would refuse it. @param {string} id */
const isKnownRemark = (id) => !!id && (textCell(id).versions.length > 0 || !!textCell(id).draft);

/** The value of a remark's points. @param {string} typed */
const remarkPoints = (typed) => (Number(points(parsePoints(typed))) ? points(parsePoints(typed)) : '');

/** Why --marks would refuse a remark, if it would. @param {string} text @param {string} typedPoints */
function remarkFault(text, typedPoints) {
  const most = points(summary.max_score);
  const isInRange = !typedPoints.trim() || Math.abs(parsePoints(typedPoints)) <= summary.max_score;
  return isInRange ? lengthFault('remark', text) : `The points must be a number from -${most} to ${most}, or empty.`;
}

/** The remark with this text and these points, which is made if there is none. @param {string} text @param {string} worth */
function remarkFor(text, worth) {
  const same = remarkIDs().find((id) => cellValue(textCell(id)) === text && cellValue(pointsCell(id)) === worth);
  if (same) return same;
  const id = `r${crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, '0')}`;
  changeCell(textCell(id), text);
  if (worth) changeCell(pointsCell(id), worth);
  return id;
}
