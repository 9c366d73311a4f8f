// The address holds the place, so that Back, a reload and a bookmark return to it. Things are
// named there, not numbered, so that it also holds after a regrade.

const readAddress = () => new URLSearchParams(location.hash.slice(1));

/** @param {string | null} name @returns {number} Its position, or -1. */
const problemNamed = (name) => problems.findIndex((p) => p.problem === name);

function currentAddress() {
  const { by, descending } = view.order;
  const place = opened?.place;
  const parts = {
    sort: by !== 'student' && by,
    descending: descending && 'yes',
    problem: problems[view.problem]?.problem,
    filter: view.filter?.label,
    search: search.value,
    student: opened?.student.student,
    among: opened?.among?.label,
    in: place && severalProblems && problems[place.problem].problem,
    case: place && problems[place.problem].cases[place.index]?.name,
    theme: document.documentElement.dataset.theme,
  };
  return new URLSearchParams(Object.entries(parts).flatMap(([name, value]) => (value ? [[name, value]] : []))).toString();
}

/** Records the place as a new step of history, or in place of the last. @param {{replace?: boolean}} [options] */
function visit({ replace } = {}) {
  const address = currentAddress();
  if (address === location.hash.slice(1)) return;
  try {
    history[replace ? 'replaceState' : 'pushState'](null, '', `#${address}`);
  } catch {
    // A browser refuses too many steps in a short time, as from a key held down. The next one records the place.
  }
}

/** Shows what the address names. What the report no longer has is passed over. */
function followAddress() {
  const address = readAddress();
  const by = address.get('sort') ?? '';
  view.order = { by: sortKeys.has(by) ? by : 'student', descending: address.has('descending') };
  view.filter = filters.get(address.get('filter') ?? '');
  search.value = address.get('search') ?? '';
  lookAt(problemNamed(address.get('problem')));
  sortRows();

  const student = studentsByID.get(address.get('student') ?? '');
  if (student) {
    const problem = severalProblems ? problemNamed(address.get('in')) : 0;
    const place = problem < 0 ? undefined : { problem, index: problems[problem].cases.findIndex((c) => c.name === address.get('case')) };
    showDetail(student, filters.get(address.get('among') ?? ''), place);
  } else {
    hideDetail();
  }
  visit({ replace: true }); // the theme does not go back
}

function prepareAddress() {
  addEventListener('popstate', followAddress);
  for (const link of document.querySelectorAll('nav a')) {
    link.addEventListener('click', (event) => {
      event.preventDefault(); // following it would replace the address
      const section = byId(link.getAttribute('href')?.slice(1) ?? '');
      set(section, { tabindex: -1 }).focus({ preventScroll: true });
      section.scrollIntoView();
    });
  }
}
