// Where remarks are shown and given: at lines of code, in the student's form, to a group, and in the list of them all.

/** @type {WeakMap<Element, () => void>} What draws each element of the class "live" again. */
const liveParts = new WeakMap();

/** Draws an element now, and again after each change. @param {HTMLElement} element @param {() => void} draw */
function live(element, draw) {
  liveParts.set(element, draw);
  element.classList.add('live');
  draw();
  return element;
}

function redrawRemarks() {
  for (const part of document.querySelectorAll('.live')) {
    const hadFocus = part.contains(document.activeElement);
    liveParts.get(part)?.();
    if (hadFocus && !part.contains(document.activeElement)) {
      /** @type {HTMLElement | null} */ (part.querySelector('[tabindex="0"], summary, button'))?.focus({ preventScroll: true });
    }
  }
}

/** A link that changes something. @param {string} label @param {() => void} change */
const changeLink = (label, change) => button('.link', () => {
  change();
  showChanges();
}, label);

/** @param {string} id @param {...Child} more */
function remarkEntry(id, ...more) {
  const entry = el('p.remark.given', ...remarkWords(id), button('.link', () => editRemark(entry, id), 'Edit'), ...more);
  return entry;
}

/** A remark at one of a student's places. @param {Student} s @param {string} id @param {string} place @param {...Child} more */
function givenRemark(s, id, place, ...more) {
  const cell = placesCell(s, id);
  return remarkEntry(id,
    changeLink('Remove', () => setPlaces(s, id, placesOf(s, id).filter((other) => other !== place))),
    el('span.quiet', count(holdersOf(id).length, 'student')),
    ...more,
    ...(isOutdated(cell) ? [el('span.tag', 'the work has changed'), changeLink('It still holds', () => confirmCells([cell]))] : []));
}

/** All of a student's remarks, as some have no line, or one that the page does not show. @param {Student} s */
function studentRemarks(s) {
  const entries = remarksOf(s).flatMap((id) => placesOf(s, id).map((place) =>
    givenRemark(s, id, place, place !== NO_LINE && el('span.quiet', place))));
  const add = button('.link.add', () => pickRemark(adding, 'Add', (id) => giveRemark(s, id, NO_LINE)), 'Add a remark');
  const adding = el('p', add, el('span.quiet', ' or click a line of code'));
  return [...entries, adding];
}

/**
 * Makes the lines of a student's files take remarks.
 * @param {Student} s @param {number} [problem] Whose files they are, if any's.
 * @returns {(code: HTMLElement, file: SourceFile) => void}
 */
const takesRemarks = (s, problem) => (code, file) => {
  const prefix = `${severalProblems && problem !== undefined ? `${problems[problem].problem}/` : ''}${file.path}:`;
  const lines = /** @type {HTMLElement[]} */ ([...code.querySelectorAll('.line')]);
  if (!lines.length) return;
  let stop = set(lines[0], { tabindex: 0 }); // a file is one stop of the Tab key
  const moveTo = (/** @type {HTMLElement} */ line) => {
    stop.removeAttribute('tabindex');
    stop = set(line, { tabindex: 0 });
    stop.focus();
  };
  const ask = (/** @type {HTMLElement} */ line) => {
    moveTo(line);
    pickRemark(line, 'Add', (id) => giveRemark(s, id, prefix + line.dataset.line));
  };
  code.addEventListener('click', ({ target }) => {
    const line = lines.find((l) => l.contains(/** @type {Node} */ (target)));
    if (line && !getSelection()?.toString()) ask(line); // a drag selects code
  });
  code.addEventListener('keydown', (event) => {
    const at = lines.findIndex((line) => line === event.target);
    if (at < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
    const next = { ArrowUp: lines[at - 1], ArrowDown: lines[at + 1], Home: lines[0], End: lines.at(-1) }[event.key];
    if (next) moveTo(next);
    else if (event.key === 'Enter') ask(lines[at]);
    else return;
    event.preventDefault();
  });
  live(code, () => {
    for (const entry of code.querySelectorAll('.given')) entry.remove();
    for (const id of remarksOf(s).reverse()) {
      for (const place of placesOf(s, id).filter((p) => p.startsWith(prefix))) {
        lines[Number(place.slice(prefix.length)) - 1]?.after(givenRemark(s, id, place));
      }
    }
  });
};

/** Goes to the first line of code that is in sight, or else to the first of all. */
function focusCode() {
  const lines = /** @type {HTMLElement[]} */ ([...detailBody.querySelectorAll('[open] > .code.live > .line')]);
  const { top } = detailBody.getBoundingClientRect();
  const line = lines.find((l) => l.getBoundingClientRect().top >= top) ?? lines[0];
  if (line) set(line, { tabindex: line.getAttribute('tabindex') ?? -1 }).focus();
  else focusMarking('.add');
}

/** A folded list of remarks, which can take one back and undo that. @param {string} label @param {(taker: Taker) => Child[]} content */
function remarkList(label, content) {
  const body = el('div.remarks');
  const details = /** @type {HTMLDetailsElement} */ (el('details.remark-list', el('summary.link', label), body));
  /** @type {Child} */
  let undoing;
  let takenBack = '';
  /** @type {Taker} */
  const taker = (id, from, words) => from.length > 0 && changeLink(`Take back from ${words}`, () => {
    const undo = takeBack(id, from);
    takenBack = id;
    undoing = set(el('p.quiet', `Taken back from ${count(from.length, 'student')}. `, changeLink('Undo', () => {
      undo();
      undoing = undefined;
    })), { role: 'status' });
  });
  const draw = () => fill(body, ...(details.open ? [...content(taker), isLiveRemark(takenBack) && undoing] : []));
  details.addEventListener('toggle', draw);
  return live(details, draw);
}

/** @typedef {(id: string, from: Student[], words: string) => Child} Taker Makes the link that takes a remark back. */

/** Gives a remark to all who fail alike. @param {FailureGroup} group @param {string} label */
function groupRemarks({ members }, label) {
  return remarkList(label, (taker) => {
    const entries = [...new Set(members.flatMap(remarksOf))].flatMap((id) => {
      const here = members.filter((s) => hasRemark(s, id));
      const all = holdersOf(id);
      if (!here.some((s) => placesOf(s, id).includes(NO_LINE))) return [];
      return remarkEntry(id, el('span.quiet', `${here.length} of these ${members.length}`),
        all.length > here.length && taker(id, here, `these ${here.length}`), taker(id, all, `all ${all.length} who have it`));
    });
    const give = (/** @type {string} */ id) => members.forEach((s) => giveRemark(s, id, NO_LINE));
    const adding = el('p', button('.link.add', () => pickRemark(adding, `Add to ${count(members.length, 'student')}`, give), 'Add a remark'));
    return [...entries, adding];
  });
}

/** @param {string} id */
const remarkFilter = (id) => defineFilter(`Has the remark “${[...remarkText(id)].slice(0, 60).join('')}”`, (s) => hasRemark(s, id));

function everyRemark() {
  return remarkList('Remarks', (taker) => remarksByUse().flatMap(([id, uses]) => [
    remarkEntry(id,
      uses ? filterButton('.link', remarkFilter(id), count(uses, 'student')) : changeLink('Delete', () => deleteRemark(id)),
      taker(id, holdersOf(id), 'all')),
    ...[textCell(id), pointsCell(id)].map(conflictNotice),
  ]));
}
