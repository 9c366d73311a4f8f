// Where marks and comments are typed, and how far the marking has come.

const markingForm = /** @type {HTMLDetailsElement} */ (byId('marking-form'));

const unmarkedFilter = defineFilter('Unmarked', isUnmarked);
const changedFilter = defineFilter('Work changed since it was marked', hasChanged);
const notInGradesFilter = defineFilter('Typed, and not in the grades yet', isNotInGrades);
const conflictFilter = defineFilter('Markers disagree', hasConflict);
const faultFilter = defineFilter('What was typed cannot be saved', (s) => changesOf(s).some(faultIn));

/** @param {Student} student @param {string} column @param {string} tag */
function markField(student, column, tag) {
  const field = /** @type {HTMLInputElement} */ (set(el(tag), { name: column, autocomplete: 'off' }));
  field.addEventListener('input', () => {
    recordTyped(cellAt(student.student, column), field.value);
    showMarkingNotes(student);
    showMarking();
  });
  return field;
}

/** Shows each side of a conflict, with a way to choose it. @param {Cell} cell @returns {Child} */
function conflictNotice(cell) {
  const values = conflictIn(cell);
  if (!values.length) return undefined;
  const id = remarkIn(cell.field);
  const part = { text: 'text', points: 'points' }[cell.field.split(':')[0]] ?? 'place';
  const what = id ? `${part} of the remark “${remarkText(id)}”` : cell.field;
  const choice = (/** @type {string} */ value) => {
    const work = cell.draft?.value === value ? cell.draft.work : workAmong(cell, cell.versions.filter((v) => v.value === value));
    return el('p', changeLink('Keep', () => changeCell(cell, value, { work })), ' ', value ? el('span.words', value) : el('i', 'nothing'));
  };
  return el('div.notice.conflict', el('p', `Changes to the ${what} disagree. Which holds?`), ...values.map(choice));
}

/** Shows what the marker should know of the values in the form. @param {Student} student */
function showMarkingNotes(student) {
  const cells = markColumns.map((column) => cellAt(student.student, column));
  const outdated = cells.filter(isOutdated);
  const replaced = cells.filter((cell) => keptValue(cell) && keptValue(cell) !== cellValue(cell) && !conflictIn(cell).length);
  const putBack = (/** @type {Cell} */ cell) => changeCell(cell, keptValue(cell), { work: workAmong(cell, cell.versions) });
  for (const field of markingFields()) field.setAttribute('aria-invalid', String(!!faultIn(cellAt(student.student, field.name))));
  fill(byId('marking-notes'),
    outdated.length && el('p.notice', `The work has changed since it was marked (${outdated.map((cell) => cell.field).join(', ')}). `,
      changeLink('The marks still hold', () => confirmCells(outdated))),
    ...cells.map(faultIn).map((fault) => fault && el('p.notice', fault)),
    ...conflictsOf(student).map(conflictNotice),
    ...replaced.map((cell) => el('p.quiet.clip', changeLink('Put back', () => putBack(cell)),
      ` the ${cell.field} that the grades have: ${keptValue(cell)}`)));
}

const markingFields = () => /** @type {HTMLInputElement[]} */ ([...byId('marking-fields').querySelectorAll('input, textarea')]);

/** @param {Student} student */
function showMarkingValues(student) {
  for (const field of markingFields()) {
    const cell = cellAt(student.student, field.name);
    const text = cell.draft?.typed ?? cellValue(cell);
    if (field.value !== text) field.value = text;
  }
  showMarkingNotes(student);
}

/** @param {Student} student */
function showMarkingForm(student) {
  const marks = manual.map((mark) => {
    // A phone's keys for numbers have no minus.
    const field = set(markField(student, mark.name, 'input'), { inputmode: mark.min ? 'text' : 'decimal' });
    const range = mark.min ? ` ${points(mark.min)} to ${points(mark.max)}` : ` / ${points(mark.max)}`;
    return el('label', el('span.caption', mark.name, mark.bonus && ' (bonus)'), el('span', field, el('span.quiet', range)));
  });
  const comment = el('label.comment', el('span.caption', 'Comment, which the student reads'),
    set(markField(student, COMMENT, 'textarea'), { rows: 2 }));
  fill(byId('marking-fields'), ...marks, comment);
  showMarkingValues(student);
  live(byId('marking-remarks'), () => fill(byId('marking-remarks'), ...studentRemarks(student)));
  markingForm.open ||= hasChanged(student) || hasConflict(student) || remarksOf(student).some((id) => placesOf(student, id).includes(NO_LINE));
}

/** Shows a change that was not typed in the form's own fields. */
function showChanges() {
  if (opened) showMarkingValues(opened.student);
  redrawRemarks();
  showMarking();
  if (opened && document.activeElement === document.body) detailBody.focus();
}

/** Puts the cursor in the first mark that is wanted, or else the first field. @param {string} [selector] */
function focusMarking(selector = '#marking-fields [name]') {
  markingForm.open = true;
  const fields = /** @type {HTMLInputElement[]} */ ([...markingForm.querySelectorAll(selector)]);
  const field = fields.find((f) => f.matches('input') && (!f.value || f.getAttribute('aria-invalid') === 'true')) ?? fields[0];
  field.focus();
  if (field.matches('input')) field.select();
}

/** Opens the next student whose marks are lacking, in conflict or for other work, going round to the first. */
function nextUnmarked() {
  const isDue = (/** @type {Student} */ s) => s !== opened?.student && (isUnmarked(s) || hasChanged(s) || hasConflict(s));
  const list = stepsThrough();
  const start = opened ? list.indexOf(opened.student) + 1 : 0;
  const next = [...list.slice(start), ...list.slice(0, start)].find(isDue);
  if (next) {
    openDetail(next, opened?.among, opened?.place && { ...opened.place, index: -1 });
    focusMarking();
    return;
  }
  const elsewhere = students.filter(isDue).length;
  const news = elsewhere ? `No one else in this list is unmarked; ${elsewhere} outside it ${elsewhere === 1 ? 'is' : 'are'}.` : 'No one else is unmarked.';
  fill(byId(opened ? 'marking-state' : 'marking-help'), news);
}

/** What is left to do with what was typed. */
function savingAdvice() {
  const changes = students.flatMap(changesOf);
  const shared = ownCells(SHARED).filter((cell) => cell.draft);
  const faulty = changes.find(faultIn);
  const unsavedStudents = new Set(changes.filter(isUnsaved).map((cell) => cell.owner)).size;
  const unsavedRemarks = new Set(shared.filter(isUnsaved).map((cell) => remarkIn(cell.field))).size;
  const unsaved = [unsavedStudents && count(unsavedStudents, 'student'), unsavedRemarks && count(unsavedRemarks, 'remark')].filter(Boolean);
  if (faulty) return `Cannot be saved for ${faulty.owner}: ${faultIn(faulty)}`;
  if (refused.size) return 'This browser does not keep what you type: save marks.csv before you leave the page.';
  if (unsaved.length) return `Not in marks.csv yet: ${unsaved.join(' and ')}.`;
  return changes.length || shared.length ? 'Saved. Give the newest marks.csv to grade with --marks.' : '';
}

/** Shows the progress, in the page and in the panel. */
function showMarking() {
  const tally = (/** @type {Filter} */ filter, /** @type {string} */ words) => {
    const n = students.filter(filter.test).length;
    return n && filterButton('.link', filter, `${n} ${words}`);
  };
  const toMark = students.filter((s) => neededMarks(s).length);
  const progress = toMark.length ? `${toMark.filter((s) => !isUnmarked(s)).length} of ${toMark.length} marked` : '';
  const advice = savingAdvice();
  const hasRemarks = remarkIDs().some(isLiveRemark);

  byId('marking').hidden = !manual.length && !advice && !hasRemarks && !students.some(hasMarking);
  byId('every-remark').hidden = !hasRemarks;
  fill(byId('marking-progress'), progress);
  fill(byId('marking-counts'), tally(unmarkedFilter, 'unmarked'), tally(changedFilter, 'changed since marked'),
    tally(conflictFilter, 'in conflict'), tally(faultFilter, 'to correct'), tally(notInGradesFilter, 'not in the grades yet'));
  fill(byId('marking-help'), advice).classList.toggle('notice', refused.size > 0 || students.some(faultFilter.test));
  fill(byId('marking-state'), [progress, advice].filter(Boolean).join(' · '));
  if (!opened) redrawRows();
}

/** @param {KeyboardEvent} event */
function onMarkingKey(event) {
  if (event.isComposing) return;
  const hasModifier = event.ctrlKey || event.metaKey;
  const field = /** @type {HTMLElement} */ (event.target);
  const inMark = field.matches('#marking-fields input');
  const letter = hasModifier || event.altKey || (isField(field) && !inMark) ? undefined : letterOf(event); // no mark has a letter
  if (hasModifier && letterOf(event) === 's' && !byId('marking').hidden) {
    saveMarks();
  } else if (manual.length && (letter === 'n' || (hasModifier && event.key === 'Enter'))) {
    nextUnmarked();
  } else if (letter === 'r' && opened) {
    focusCode();
  } else if (event.key === 'Enter' && inMark) {
    const fields = markingFields();
    fields[fields.findIndex((f) => f === field) + 1].focus();
  } else {
    return;
  }
  event.preventDefault();
}

function prepareMarking() {
  loadDrafts(showChanges);
  remarkIDs().filter(isLiveRemark).forEach(remarkFilter);
  fill(byId('every-remark'), everyRemark());
  markingForm.open = manual.length > 0 && !isNarrow();
  byId('marking-keys').hidden = !manual.length;
  fill(byId('marking-label'), manual.length ? 'Marks, comment and remarks' : 'Comment and remarks');
  for (const control of document.querySelectorAll('.save')) control.addEventListener('click', saveMarks);
  for (const control of document.querySelectorAll('.next-unmarked')) {
    control.addEventListener('click', nextUnmarked);
    control.toggleAttribute('hidden', !manual.length);
  }
  addEventListener('keydown', onMarkingKey);
}
