// The named sets of students that the grid can be narrowed to. The address names one by its label.

/** @type {Map<string, Filter>} */
const filters = new Map();

/** @param {string} label @param {Filter['test']} test @param {Place} [place] The case to show of these students. @returns {Filter} */
function defineFilter(label, test, place) {
  const filter = { label, test, place };
  filters.set(label, filter);
  return filter;
}

/** @param {Place} place */
const failing = (place) => defineFilter(`Failed ${caseName(place)}`, (s) => isFailure(letterAt(s, place)), place);

/** A button that narrows the grid. @param {string} classes @param {Filter} filter @param {...Child} children */
function filterButton(classes, filter, ...children) {
  const element = button(classes, () => {
    toggleFilter(filter, filter.place?.problem);
    if (!view.filter) return;
    byId('students').scrollIntoView({ block: 'nearest' });
    grid.focus({ preventScroll: true });
    if (filter.place && isNarrow()) grid.scrollLeft = grid.scrollWidth; // the case then comes to rest beside the names
    moveCursor(0, columnOf(filter.place));
  }, ...children);
  return set(element, { 'data-filter': filter.label, 'aria-pressed': String(filter.label === view.filter?.label) });
}

/** Choosing the filter that is on turns it off. @param {Filter} [filter] @param {number} [problem] The one to look at with it. */
function toggleFilter(filter, problem) {
  view.filter = filter?.label === view.filter?.label ? undefined : filter;
  if (view.filter) search.value = '';
  if (view.filter && problem !== undefined) lookAt(problem);
  refresh();
  visit();
}

/** Shows on the controls which filter is on. */
function markFilter() {
  for (const control of document.querySelectorAll('[data-filter]')) {
    const isOn = control.getAttribute('data-filter') === view.filter?.label;
    control.setAttribute(control.matches('button') ? 'aria-pressed' : 'aria-selected', String(isOn));
  }
  fill(byId('filter'), view.filter?.label).hidden = !view.filter;
}

/** The positions of the problems that are being looked at. */
const shownProblems = () => problems.flatMap((_, problem) => (view.problem < 0 || view.problem === problem ? [problem] : []));

/** Narrows the grid, the hardest cases and the failures to one problem. @param {number} problem Or -1 for all. */
function lookAt(problem) {
  if (!severalProblems || problem === view.problem) return;
  view.problem = problem;
  showProblems();
}

function showProblems() {
  for (const tab of document.querySelectorAll('.tabs button')) {
    tab.setAttribute('aria-pressed', String(Number(tab.getAttribute('data-problem')) === view.problem));
  }
  for (const note of document.querySelectorAll('.looked-at')) note.textContent = view.problem < 0 ? '' : `, in ${titleOf(problems[view.problem])}`;
  showHardest();
  showFailures();
  drawHead();
}

/** A click may move the page or open the panel. The second of a double click must not undo that, nor act on what came under it. */
function ignoreSecondClicks() {
  /** @type {EventTarget | null} */
  let first = null;
  const check = (/** @type {MouseEvent} */ event) => {
    if (event.detail < 2) {
      first = event.target;
    } else if (event.target !== first || /** @type {Element} */ (first).closest('[data-filter]')) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener('mousedown', check, true);
  addEventListener('click', check, true);
}

function prepareFilters() {
  ignoreSecondClicks();
  problems.forEach((p, problem) => p.cases.forEach((_, index) => failing({ problem, index })));
  for (const tabs of document.querySelectorAll('.tabs')) {
    tabs.toggleAttribute('hidden', !severalProblems);
    tabs.append(...['All problems', ...problems.map(titleOf)].map((title, i) => set(button('', () => {
      lookAt(i - 1);
      refresh();
      visit();
    }, title), { 'data-problem': i - 1 })));
  }
  byId('filter').addEventListener('click', () => {
    toggleFilter();
    search.focus();
  });
}
