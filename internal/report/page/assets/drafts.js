// What was typed and is not in the grades yet. The browser keeps it, an entry a student, so that two tabs do not undo each other.

/**
 * @typedef {{fields: Record<string, string>, work: string, saved: boolean, time: number}} Draft
 *   The fields are columns of marks.csv. Work is what they were typed for, and saved says that a marks.csv has them.
 * @typedef {{path: string, problems: string[], student?: string, group?: string}} DraftKey
 */

const DRAFT_PREFIX = 'grader.draft ';
const problemNames = problems.map((p) => p.problem);

/** @type {Map<Student, Draft>} */
const drafts = new Map();

/** The browser has refused to keep something, so closing the page would lose it. */
let storageFailed = false;

/** @param {{student: string} | {group: string}} owner */
const draftKey = (owner) => DRAFT_PREFIX + JSON.stringify({ path: location.pathname, problems: problemNames, ...owner });

/** @param {string} key @param {unknown} value */
function keep(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    storageFailed = true;
  }
}

/** @param {string} key @returns {any} */
function kept(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? 'null');
  } catch {
    return null;
  }
}

/** @param {Student} student @param {Omit<Draft, 'time'>} draft */
function keepDraft(student, draft) {
  const stamped = { ...draft, time: Date.now() };
  drafts.set(student, stamped);
  keep(draftKey({ student: student.student }), stamped);
}

/**
 * Takes an entry if it is for this assignment. Some browsers show every local page the same entries, and
 * another class may use the same IDs, so the report must be at the same path or the work must be the same.
 * @param {string} key
 */
function loadDraft(key) {
  if (!key.startsWith(DRAFT_PREFIX)) return;
  /** @type {DraftKey} */
  const owner = JSON.parse(key.slice(DRAFT_PREFIX.length));
  const student = studentsByID.get(owner.student ?? '');
  if (!student || !owner.problems.some((name) => problemNames.includes(name))) return;
  /** @type {Draft | null} */
  const draft = kept(key);
  if (!draft?.fields || draft.time < (drafts.get(student)?.time ?? 0)) return;
  if (owner.path === location.pathname || draft.work === student.work) drafts.set(student, draft);
}

/** Forgets the fields that a regrade has taken in. A later change in the marks file then shows. @param {Student} student @param {Draft} draft */
function dropApplied(student, draft) {
  const fields = Object.entries(draft.fields);
  const pending = fields.filter(([column, value]) => differsFromGrades(student, column, value));
  if (draft.saved && pending.length < fields.length && draft.work === gradedWork(student)) {
    keepDraft(student, { ...draft, fields: Object.fromEntries(pending) });
  }
}

/** @param {() => void} onChange Called when another tab has changed a draft. */
function loadDrafts(onChange) {
  try {
    Object.keys(localStorage).forEach(loadDraft);
  } catch {
    storageFailed = true;
  }
  drafts.forEach((draft, student) => dropApplied(student, draft));
  addEventListener('storage', (event) => {
    loadDraft(event.key ?? '');
    onChange();
  });
  addEventListener('beforeunload', (event) => {
    if (storageFailed && students.some(isUnsaved)) event.preventDefault();
  });
}
