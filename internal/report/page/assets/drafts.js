// The browser keeps what was typed, an entry a cell, so that two tabs do not undo each other.
// Some browsers show every local page the same entries, so each key names the report's path.

const CHANGE_PREFIX = `grader.change ${JSON.stringify(location.pathname)} `;
const OLD_PREFIX = 'grader.draft ';

/** A change that the grades have is kept this long, for tabs that still show an older report. */
const KEEP_APPLIED_MILLIS = 24 * 60 * 60 * 1000;

/** @type {Map<string, string>} What the browser has refused to keep, so that closing the page would lose it. */
const refused = new Map();

/** @param {Cell} cell */
const draftKey = (cell) => CHANGE_PREFIX + JSON.stringify([cell.owner, cell.field]);

/** @param {string} key @param {unknown} value Null removes the entry. */
function keep(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    refused.delete(key);
  } catch {
    refused.set(key, JSON.stringify(value));
  }
}

/** @param {string} key @returns {any} */
function kept(key) {
  try {
    return JSON.parse(refused.get(key) ?? localStorage.getItem(key) ?? 'null');
  } catch {
    return null;
  }
}

/** @param {string} prefix */
function keptKeys(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/** @param {Cell} cell @param {Omit<Draft, 'time'>} draft */
function keepDraft(cell, draft) {
  keep(draftKey(cell), { ...draft, time: Date.now() });
  loadDraft(draftKey(cell));
}

/** @param {string} key */
function loadDraft(key) {
  const [owner, field] = JSON.parse(key.slice(CHANGE_PREFIX.length));
  if (owner !== SHARED && !studentsByID.has(owner)) return;
  const cell = cellAt(owner, field);
  /** @type {Draft | null} */
  const draft = kept(key);
  if (draft && !isNews(cell, draft)) {
    cell.draft = undefined;
    if (Date.now() - draft.time > KEEP_APPLIED_MILLIS) keep(key, null);
  } else if (draft) {
    cell.draft = draft;
  }
}

const reloadDrafts = () => keptKeys(CHANGE_PREFIX).forEach(loadDraft);

/**
 * Records a change.
 * @param {Cell} cell @param {string} value
 * @param {{typed?: string, work?: string}} [more] The value as it was spelled, and the work if it is not the present one.
 */
function changeCell(cell, value, { typed, work = presentWork(studentsByID.get(cell.owner)) } = {}) {
  keepDraft(cell, { from: startOf(cell), value, typed, work, saved: false });
}

/** Takes over what was typed in a page of the last release. What it started from is not known, so it overwrites nothing. */
function adoptOldDrafts() {
  for (const key of keptKeys(OLD_PREFIX)) {
    const { path, student } = JSON.parse(key.slice(OLD_PREFIX.length));
    if (path !== location.pathname || !studentsByID.has(student)) continue;
    const { fields = {}, work } = kept(key) ?? {};
    for (const [field, typed] of Object.entries(fields)) {
      const cell = cellAt(student, field);
      const value = valueTyped(field, typed);
      if (!cell.draft && value !== keptValue(cell)) keepDraft(cell, { from: [''], value, typed, work, saved: false });
    }
    if (!refused.size) keep(key, null);
  }
}

/** @param {() => void} onChange Called when another tab has changed a draft. */
function loadDrafts(onChange) {
  reloadDrafts();
  adoptOldDrafts();
  let timer = 0;
  addEventListener('storage', ({ key }) => {
    if (!key?.startsWith(CHANGE_PREFIX)) return;
    loadDraft(key);
    clearTimeout(timer); // a remark to a group comes as one event for each student
    timer = setTimeout(onChange);
  });
  addEventListener('beforeunload', (event) => {
    if (refused.size && allCells().some(isUnsaved)) event.preventDefault();
  });
}
