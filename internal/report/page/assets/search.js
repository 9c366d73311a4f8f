// The search box: whom its words find, and what to say when a filter hides them.

const search = /** @type {HTMLInputElement} */ (byId('search'));

/** @type {Record<string, string>} Letters that Unicode does not split into a base and an accent. */
const PLAIN_LETTERS = { ø: 'o', ł: 'l', đ: 'd', ð: 'd', ħ: 'h', ı: 'i', ŧ: 't', ŋ: 'n', ə: 'e', ß: 'ss', æ: 'ae', œ: 'oe', þ: 'th', ς: 'σ' };

/** @type {Record<string, string>} How people spell these when the keyboard lacks them. */
const TWO_LETTERS = { ä: 'ae', ö: 'oe', ü: 'ue', ø: 'oe', å: 'aa' };

/** @param {string} text @param {Record<string, string>} letters */
const respelled = (text, letters) => text.toLowerCase().replace(/\P{ASCII}/gu, (letter) => letters[letter] ?? letter);

/** Folds case, accents and width, and drops every sort of apostrophe and hyphen. @param {string} text */
const searchable = (text) => respelled(text.replace(/['‘’ʼʻ`´]/g, '').normalize('NFKD').replace(/[\u0300-\u036f\p{Pd}]/gu, ''), PLAIN_LETTERS);

/** @type {Map<Student, {who: string, states: string[]}>} */
const searchTerms = new Map();

/** @type {Record<string, string[]>} What else a verdict is called, by its code. */
const OTHER_NAMES = {
  CE: ['compile error', 'compiler error', 'compilation error'], RE: ['crash', 'crashed', 'crashes'], TLE: ['timeout', 'over the time limit'],
  MLE: ['over the memory limit'], OLE: ['over the output limit'], WA: ['wrong output'],
};

/** The words that the page uses for a student's work. @param {Student} s */
function statesOf(s) {
  const ofWork = s.results.flatMap((o) => {
    const letters = [...new Set(o.cells)].filter(isFailure);
    const codes = Object.keys(OTHER_NAMES).filter((code) => code === o.verdict || letters.includes(code[0]));
    const names = [...letters.map((letter) => CASE_VERDICTS[letter]), ...codes.flatMap((code) => OTHER_NAMES[code])];
    return [o.verdict, verdictOf(o), o.language, ...codes, ...names];
  });
  const noScore = s.score === null && (s.status === 'excused' ? 'excused' : 'held');
  return [...ofWork, s.late && 'late', needsALook(s) && 'needs a look', noScore, s.adjustments?.length && 'adjusted',
    similarTo(s).length && 'similar work', hasFullMarks(s) && 'full marks', hasFullMarks(s) && beforeMarks && 'full automatic points',
  ].flatMap((state) => (state ? searchable(state) : []));
}

/**
 * Each word is found anywhere in the ID or the name, or is a whole word of a state.
 * The start of a state is enough when it is all that was typed.
 * @param {Student} s @param {string[]} words
 */
function matches(s, words) {
  let terms = searchTerms.get(s);
  if (!terms) {
    const who = `${s.student} ${s.name ?? ''}`.normalize();
    terms = { who: searchable(`${who} ${respelled(who, TWO_LETTERS)}`), states: statesOf(s) };
    searchTerms.set(s, terms);
  }
  const { who } = terms;
  const states = [...terms.states, ...markingStates(s)];
  const phrase = words.join(' ');
  return words.every((word) => who.includes(word) || states.some((state) => state.split(' ').includes(word)))
    || phrase.length > 3 && states.some((state) => state.startsWith(phrase));
}

/** @param {string} text */
const wordsOf = (text) => searchable(text).split(/[\s,:]+/).filter(Boolean);

/** How far a student is from being just whom the query names; 0 is nearest. @param {Student} s @param {string} query */
function distance(s, query) {
  const words = wordsOf(query), id = wordsOf(s.student), name = wordsOf(s.name ?? '');
  const tests = [s.student === query, s.name === query, `${id}` === `${words}`, `${name}` === `${words}`,
    `${name.toSorted()}` === `${words.toSorted()}`, words.every((word) => id.includes(word) || name.includes(word)), true];
  return tests.indexOf(true);
}

/** Exact matches come first. @param {Student[]} among */
function found(among) {
  const query = search.value.trim(), words = wordsOf(query);
  if (!words.length) return among;
  const ranked = among.filter((s) => matches(s, words)).map((s) => ({ s, far: distance(s, query) }));
  return ranked.sort((a, b) => a.far - b.far).map(({ s }) => s);
}

/** Says why the grid is empty, or that the filter hides some of those who were searched for. @param {number} hidden */
function explainSearch(hidden) {
  const query = search.value.trim();
  const note = byId('nobody');
  if (query && hidden) {
    fill(note, `The filter “${view.filter?.label}” hides ${count(hidden, 'student')} found by “${query}”. `,
      button('.link', () => byId('filter').click(), 'Clear the filter'));
  } else if (query) {
    fill(note, `No ID, name, language, verdict or status matches “${query}”.`);
  } else {
    fill(note, view.filter ? `No student is under “${view.filter.label}”.` : 'There are no students.');
  }
  note.hidden = view.rows.length > 0 && !(query && hidden);
}

function prepareSearch() {
  search.addEventListener('input', () => {
    refresh();
    visit({ replace: readAddress().has('search') }); // one step of history, and not one a letter
  });
  search.addEventListener('keydown', (event) => {
    if (event.isComposing) return;
    if (event.key === 'Enter' && view.rows.length) openDetail(view.rows[0], undefined, view.filter?.place);
    else if (event.key === 'ArrowDown') grid.focus();
    else return;
    event.preventDefault();
  });
  addEventListener('keydown', (event) => {
    if (event.key !== '/' || isField(event.target) || dialog.open) return;
    event.preventDefault();
    search.focus();
    search.select();
  });
}
