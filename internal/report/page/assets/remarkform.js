// The form in which a remark is picked, typed or changed.

const REMARKS_OFFERED = 8;

/** @param {string} id @returns {Child[]} */
function remarkWords(id) {
  const worth = Number(cellValue(pointsCell(id)));
  return [worth && el('b', `${worth > 0 ? '+' : '−'}${Math.abs(worth)} `), el('span.words', remarkText(id))];
}

/** @type {(() => void) | undefined} There is one form at a time. */
let closeRemarkForm;

/**
 * Opens the form after an element. The browser keeps what is typed in it until it is used or cancelled.
 * @param {HTMLElement} anchor
 * @param {{name: string, start: string[], action: string, onDone: (text: string, worth: string) => void}} options
 *   Start is the text and the points that it opens with.
 */
function remarkForm(anchor, { name, start, action, onDone }) {
  closeRemarkForm?.();
  const key = `grader.remark ${JSON.stringify([location.pathname, name, ...start])}`;
  const opener = document.activeElement;
  const text = /** @type {HTMLTextAreaElement} */ (set(el('textarea'), { rows: 1 }));
  const worth = /** @type {HTMLInputElement} */ (set(el('input'), { placeholder: 'e.g. -2', autocomplete: 'off' }));
  [text.value, worth.value] = kept(key) ?? start;
  const fault = set(el('p.notice'), { role: 'alert' });
  const close = () => {
    if (form.contains(document.activeElement) && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    form.remove();
  };
  const finish = () => {
    keep(key, null);
    close();
  };
  const check = () => fill(fault, remarkFault(text.value, worth.value));
  const submit = () => {
    if (!text.value.trim()) fill(fault, 'The remark needs a text.');
    if (fault.textContent) return;
    finish();
    onDone(text.value, remarkPoints(worth.value));
  };
  const form = el('div.remark-form',
    el('div.marking-row', el('label.wide', el('span.caption', 'Remark, which the student reads'), text),
      el('label', el('span.caption', 'Points'), worth),
      el('div.buttons', button('.action.submit', submit, action), button('.action', finish, 'Cancel'))),
    fault);
  form.addEventListener('input', () => {
    keep(key, [text.value, worth.value]);
    check();
  });
  form.addEventListener('keydown', (event) => {
    const isSubmit = event.key === 'Enter' && !event.shiftKey && isField(event.target);
    if (event.isComposing || !(isSubmit || event.key === 'Escape')) return;
    event.preventDefault();
    event.stopPropagation();
    (isSubmit ? submit : close)();
  });
  check();
  closeRemarkForm = close;
  anchor.after(form);
  text.focus();
  return { form, text, finish };
}

/** Asks for an earlier remark or a new one. @param {HTMLElement} anchor @param {string} action @param {(id: string) => void} give */
function pickRemark(anchor, action, give) {
  const use = (/** @type {string} */ id) => {
    give(id);
    showChanges();
  };
  const onDone = (/** @type {string} */ words, /** @type {string} */ worth) => use(remarkFor(words, worth));
  const { form, text, finish } = remarkForm(anchor, { name: 'new', start: ['', ''], action, onDone });
  const earlier = remarksByUse();
  const offers = set(el('div.offers'), { role: 'group', 'aria-label': 'Earlier remarks' });
  const offer = () => {
    const words = text.value.toLowerCase().split(/\s+/);
    const found = earlier.filter(([id]) => words.every((word) => remarkText(id).toLowerCase().includes(word)));
    const buttons = found.slice(0, REMARKS_OFFERED).map(([id, uses]) => button('.offer', () => {
      finish();
      use(id);
    }, ...remarkWords(id), el('span.quiet', ` · ${count(uses, 'student')}`)));
    fill(offers, ...buttons, found.length > buttons.length && el('p.quiet', `Type to search ${found.length - buttons.length} more.`));
  };
  text.addEventListener('input', offer);
  form.addEventListener('keydown', (event) => {
    const step = Number(event.key === 'ArrowDown') - Number(event.key === 'ArrowUp');
    const stops = [text, ...offers.querySelectorAll('button')];
    const from = stops.findIndex((stop) => stop === event.target);
    const isMovingInText = from === 0 && text.selectionStart < text.value.length;
    if (!step || from < 0 || event.isComposing || isMovingInText || !stops[from + step]) return;
    event.preventDefault();
    stops[from + step].focus();
  });
  offer();
  form.append(offers);
  form.scrollIntoView({ block: 'nearest' });
}

/** Changes a remark for all who have it. @param {HTMLElement} anchor @param {string} id */
function editRemark(anchor, id) {
  const cells = [textCell(id), pointsCell(id)];
  const start = cells.map(cellValue);
  const onDone = (/** @type {string[]} */ ...values) => {
    // What was left alone is no change, or it would undo one from another tab.
    cells.forEach((cell, i) => values[i] === start[i] || changeCell(cell, values[i]));
    showChanges();
  };
  remarkForm(anchor, { name: id, start, action: `Change for ${count(holdersOf(id).length, 'student')}`, onDone });
}
