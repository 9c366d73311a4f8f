// The panel that shows one student: opening it, stepping through students, and its keys.

const dialog = /** @type {HTMLDialogElement} */ (byId('detail'));
const detailBody = byId('detail-body');

/** @type {{student: Student, among?: Filter, place?: Place} | undefined} What the panel shows. */
let opened;

/** Whom the previous and next buttons lead to. */
const stepsThrough = () => (opened?.among ? view.sorted.filter(opened.among.test) : view.rows);

/**
 * @param {Student} student
 * @param {Filter} [among] Whom to step through, if not the grid's rows.
 * @param {Place} [place] The case to show; index -1 picks only the problem. The default is the first failure.
 */
function openDetail(student, among, place) {
  showDetail(student, among, place ?? (view.problem < 0 ? undefined : { problem: view.problem, index: -1 }));
  visit();
}

/** @param {Student} student @param {Filter} [among] @param {Place} [place] */
async function showDetail(student, among, place) {
  const request = opened = { student, among, place };
  // The form changes at once, so that what is typed next goes to this student.
  fill(byId('detail-title'), student.student, student.name !== student.student && el('small', student.name));
  showMarkingForm(student);
  const list = stepsThrough();
  byId('previous').toggleAttribute('disabled', list.indexOf(student) <= 0);
  byId('next').toggleAttribute('disabled', list.indexOf(student) === list.length - 1);
  showOutline(student);
  fill(detailBody);
  if (!dialog.open) dialog.showModal();
  if (!document.activeElement?.matches('dialog button:enabled')) detailBody.focus();

  /** @type {Child[]} */
  let sections;
  try {
    sections = await Promise.all([...student.results.map((_, problem) => resultSection(student, problem, place)), otherFilesSection(student)]);
  } catch (error) {
    sections = [el('p.notice', `The details cannot be unpacked (${error}). They are also in results.json.`)];
  }
  if (opened !== request) return;
  fill(detailBody, ...(severalProblems ? [] : studentFacts(student)), ...sections);
  revealProblem(place?.problem ?? firstFailedProblem(student), !place || place.index >= 0);
}

/** Scrolls just enough to show where a case's outputs differ, or else the start of its evidence. @param {Element | null | undefined} section */
function revealEvidence(section) {
  const evidence = section?.querySelector('.evidence')?.getBoundingClientRect();
  const body = detailBody.getBoundingClientRect();
  if (!evidence?.height) return;
  const difference = section?.querySelector('.got .first')?.getBoundingClientRect();
  const bottom = difference ? difference.bottom + 2 * difference.height : evidence.top + Math.min(evidence.height, body.height * 0.6);
  const toTop = evidence.top - body.top - 8;
  detailBody.scrollTop += Math.max(Math.min(toTop, 0), bottom - body.bottom);
}

function hideDetail() {
  const student = opened?.student;
  if (!student) return;
  opened = undefined;
  dialog.close();
  refresh({ stay: true });
  if (view.rows.includes(student)) moveCursor(view.rows.indexOf(student), view.cursor.column);
}

function closeDetail() {
  hideDetail();
  visit();
}

/** Shows the same case of the previous or next student. @param {number} step */
function stepDetail(step) {
  const list = stepsThrough();
  const next = opened && list[list.indexOf(opened.student) + step];
  if (next) openDetail(next, opened?.among, opened?.place);
}

/** Shows the student's next or previous failed case, going round. @param {number} step */
function stepFailure(step) {
  const keys = /** @type {HTMLElement[]} */ ([...dialog.querySelectorAll('button.key')]);
  const section = dialog.querySelectorAll('.result')[opened?.place?.problem ?? -1] ?? dialog;
  const from = keys.indexOf(/** @type {HTMLElement} */ (section.querySelector('button.key[aria-pressed="true"]')));
  const round = step > 0 ? [...keys.slice(from + 1), ...keys.slice(0, from + 1)] : [...keys.slice(from), ...keys.slice(0, from)].reverse();
  round.find((key) => !key.matches('.A, .S'))?.click();
}

/** @param {KeyboardEvent} event */
function onDetailKey(event) {
  if (!opened || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  const target = /** @type {HTMLElement} */ (event.target);
  const page = (/** @type {number} */ step) => detailBody.scrollBy(0, step * detailBody.clientHeight * 0.85);
  /** @type {Record<string, () => void>} */
  const actions = { PageDown: () => page(1), PageUp: () => page(-1), Escape: isField(target) ? () => detailBody.focus() : closeDetail };
  if (target.matches('pre, .listing') && target.scrollHeight > target.clientHeight && event.key !== 'Escape') {
    delete actions[event.key]; // a long log scrolls by itself
  }
  if (!isField(target)) {
    Object.assign(actions, {
      j: () => stepDetail(1), k: () => stepDetail(-1), f: () => stepFailure(event.shiftKey ? -1 : 1),
      m: () => focusMarking(), c: () => focusMarking('textarea'),
    });
  }
  const action = actions[letterOf(event) ?? event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

function prepareDetail() {
  byId('previous').addEventListener('click', () => stepDetail(-1));
  byId('next').addEventListener('click', () => stepDetail(1));
  byId('close').addEventListener('click', closeDetail);
  dialog.addEventListener('mousedown', (event) => {
    if (event.target === dialog) closeDetail(); // its content covers it, so this is the backdrop
  });
  dialog.addEventListener('close', () => dialog.open || closeDetail()); // as by a phone's own gesture
  addEventListener('keydown', onDetailKey);
}
