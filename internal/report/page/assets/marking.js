// Where marks and comments are typed, and how far the marking has come.

const markingForm = /** @type {HTMLDetailsElement} */ (byId('marking-form'));

const unmarkedFilter = defineFilter('Unmarked', isUnmarked);
const changedFilter = defineFilter('Work changed since it was marked', hasChanged);
const notInGradesFilter = defineFilter('Typed, and not in the grades yet', isNotInGrades);
const outOfRangeFilter = defineFilter('A mark is out of range', (s) => manual.some((mark) => {
  const text = currentValue(s, mark.name);
  return text.trim() && !isValidMark(mark, text);
}));

/** @param {Student} student @param {string} column @param {string} tag @param {() => void} onInput */
function markField(student, column, tag, onInput) {
  const field = /** @type {HTMLInputElement} */ (set(el(tag), { name: column, autocomplete: 'off' }));
  field.value = currentValue(student, column);
  field.addEventListener('input', () => {
    recordTyped(student, { [column]: field.value }, column !== COMMENT || !manual.length);
    onInput();
  });
  return field;
}

/** What the marker should know of the values in the form. @param {Student} student @returns {Child[]} */
function markingNotes(student) {
  /** @param {string} label @param {Record<string, string>} fields @param {boolean} seen */
  const cure = (label, fields, seen) => button('.link', () => {
    recordTyped(student, fields, seen);
    showMarkingForm(student);
    showMarking();
    detailBody.focus();
  }, label);
  const wrong = manual.filter((mark) => currentValue(student, mark.name).trim() && !isValidMark(mark, currentValue(student, mark.name)));
  const replaced = markColumns.filter((column) => gradedValue(student, column) && differsFromGrades(student, column, currentValue(student, column)));
  for (const field of markingForm.querySelectorAll('input')) field.setAttribute('aria-invalid', String(wrong.some((mark) => mark.name === field.name)));
  return [
    hasChanged(student) && el('p.notice', 'The work has changed since it was marked. ', cure('The marks still hold', {}, true)),
    ...wrong.map((mark) => el('p.notice', `${mark.name} must be a number from 0 to ${points(mark.max)}.`)),
    ...replaced.map((column) => el('p.quiet.clip', cure('Put back', { [column]: gradedValue(student, column) }, false),
      ` the ${column} that the grades have: ${gradedValue(student, column)}`)),
  ];
}

/** @param {Student} student */
function showMarkingForm(student) {
  const onInput = () => {
    fill(byId('marking-notes'), ...markingNotes(student));
    showMarking();
  };
  const marks = manual.map((mark) => el('label', el('span.caption', mark.name),
    el('span', set(markField(student, mark.name, 'input', onInput), { inputmode: 'decimal' }), el('span.quiet', ` / ${points(mark.max)}`))));
  const comment = el('label.comment', el('span.caption', 'Comment, which the student reads'), set(markField(student, COMMENT, 'textarea', onInput), { rows: 2 }));
  fill(byId('marking-fields'), ...marks, comment);
  fill(byId('marking-notes'), ...markingNotes(student));
  markingForm.open ||= hasChanged(student);
}

/** Puts the cursor in the first mark that is wanted, or else the first field. @param {string} [selector] */
function focusMarking(selector = 'input, textarea') {
  markingForm.open = true;
  const fields = /** @type {HTMLInputElement[]} */ ([...markingForm.querySelectorAll(selector)]);
  const field = fields.find((f) => f.matches('input') && (!f.value || f.getAttribute('aria-invalid') === 'true')) ?? fields[0];
  field.focus();
  if (field.matches('input')) field.select();
}

/** Opens the next student whose marks are lacking or were for other work, going round to the first. */
function nextUnmarked() {
  const isDue = (/** @type {Student} */ s) => s !== opened?.student && (isUnmarked(s) || hasChanged(s));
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

/** One text for the comments of a whole group. Changing it and adding it again replaces it. @param {FailureGroup} group @param {string} label */
function groupComment({ failure, members }, label) {
  const key = draftKey({ group: JSON.stringify([failure.problem, failure.heading, failure.example, failure.students[0]]) });
  const field = /** @type {HTMLTextAreaElement} */ (set(el('textarea'), { rows: 2, 'aria-label': label }));
  const outcome = set(el('span.quiet'), { role: 'status' });
  let added = '';
  const apply = () => {
    const text = field.value.trim();
    for (const student of members) {
      const before = currentValue(student, COMMENT);
      const after = withParagraph(before, added, text);
      if (after !== before) recordTyped(student, { [COMMENT]: after }, false);
    }
    added = text;
    keep(key, { text, added });
    fill(outcome, text ? `It is in the comments of all ${members.length}.` : 'It is in none of their comments.');
    if (opened) showMarkingForm(opened.student);
    showMarking();
  };
  const details = el('details.to-all', el('summary.link', label), field, el('p', button('.action', apply, `Add to ${count(members.length, 'comment')}`), outcome));
  const load = () => ({ text: field.value, added } = kept(key) ?? { text: field.value, added });
  details.addEventListener('toggle', load);
  field.addEventListener('input', () => keep(key, { text: field.value, added }));
  load();
  return details;
}

/** Puts text in place of the lines old, or else at the end, and keeps the rest. @param {string} comment @param {string} old @param {string} text */
function withParagraph(comment, old, text) {
  const lines = `\n${comment.trim()}\n`;
  if (old && lines.includes(`\n${old}\n`)) return lines.replace(`\n${old}\n`, () => (text ? `\n${text}\n` : '\n')).trim();
  return !text || lines.includes(`\n${text}\n`) ? comment : `${lines}${text}`.trim();
}

/** Shows the progress, in the page and in the panel. */
function showMarking() {
  const tally = (/** @type {Filter} */ filter, /** @type {string} */ words) => {
    const n = students.filter(filter.test).length;
    return n && filterButton('.link', filter, `${n} ${words}`);
  };
  const toMark = students.filter((s) => neededMarks(s).length);
  const progress = toMark.length ? `${toMark.filter((s) => !isUnmarked(s)).length} of ${toMark.length} marked` : '';
  const pending = students.filter(isNotInGrades);
  const unsaved = pending.filter(isUnsaved).length;
  const advice = storageFailed ? 'This browser does not keep what you type: save marks.csv before you leave the page.'
    : unsaved ? `Not in marks.csv yet: ${count(unsaved, 'student')}.`
      : pending.length ? 'Saved. Give the newest marks.csv to grade with --marks.' : '';

  byId('marking').hidden = !manual.length && !pending.length && !students.some(hasMarking);
  fill(byId('marking-progress'), progress);
  fill(byId('marking-counts'), tally(unmarkedFilter, 'unmarked'), tally(changedFilter, 'changed since marked'),
    tally(outOfRangeFilter, 'out of range'), tally(notInGradesFilter, 'not in the grades yet'));
  fill(byId('marking-help'), advice).classList.toggle('notice', storageFailed);
  fill(byId('marking-state'), [progress, advice].filter(Boolean).join(' · '));
  if (!opened) redrawRows();
}

/** @param {KeyboardEvent} event */
function onMarkingKey(event) {
  if (event.isComposing) return;
  const hasModifier = event.ctrlKey || event.metaKey;
  const field = /** @type {HTMLElement} */ (event.target);
  if (hasModifier && letterOf(event) === 's' && !byId('marking').hidden) {
    saveMarks();
  } else if (manual.length && (hasModifier ? event.key === 'Enter' : letterOf(event) === 'n' && !event.altKey && !isField(field))) {
    nextUnmarked();
  } else if (event.key === 'Enter' && field.matches('#marking-fields input')) {
    const fields = [...markingForm.querySelectorAll('input, textarea')];
    /** @type {HTMLElement} */ (fields[fields.indexOf(field) + 1]).focus();
  } else {
    return;
  }
  event.preventDefault();
}

function prepareMarking() {
  loadDrafts(() => {
    showMarking();
    if (opened) showMarkingForm(opened.student);
  });
  markingForm.open = manual.length > 0 && !isNarrow();
  byId('marking-keys').hidden = !manual.length;
  fill(byId('marking-label'), manual.length ? 'Marks and comment' : 'Comment');
  for (const control of document.querySelectorAll('.save')) control.addEventListener('click', saveMarks);
  for (const control of document.querySelectorAll('.next-unmarked')) {
    control.addEventListener('click', nextUnmarked);
    control.toggleAttribute('hidden', !manual.length);
  }
  addEventListener('keydown', onMarkingKey);
}
