// @ts-nocheck
// The data, and what every other part of the script uses. The parts are joined into one script.

/**
 * @typedef {{name: string, group: string, hidden?: boolean}} Case
 * @typedef {{problem: string, title?: string, points: number, max_score: number, cases: Case[]}} Problem
 * @typedef {{student?: string, file?: string, reason: string}} Look
 * @typedef {{problem: string, case: string, same: number, ran: number, message: string}} Suspect
 * @typedef {{cause: string, cure: string, students: string[]}} Warning
 * @typedef {{title: string, layout: string, grader_version: string, max_score: number, problems: Problem[],
 *   shard?: {index: number, count: number}, needs_a_look: Look[] | null, suspect_cases: Suspect[] | null,
 *   same_failures?: SameFailure[], manual?: Mark[], kept_marks?: KeptCell[], warnings?: Warning[]}} Summary
 * @typedef {{kind: string, problem?: string, change: number, summary: string, reason?: string}} Adjustment
 * @typedef {{verdict: string, points: number | null, language?: string, cells: string, hints?: string[], record: number,
 *   files?: number}} Outcome
 * @typedef {{student: string, name?: string, status: string, score: number | null, earned: number | null,
 *   adjustments?: Adjustment[], late?: boolean, submitted?: string, reason?: string, notes?: string[],
 *   feedback: string, results: Outcome[], other_files?: number, work?: string, marks?: Record<string, number>, comment?: string,
 *   marked_work?: string, unmarked?: string[]}} Student
 * @typedef {{name: string, score: number | null, max_score: number, bonus?: boolean, blocked_by?: string}} GroupScore
 * @typedef {{submission?: string, message?: string, build_log?: string, notes?: string[], groups?: GroupScore[],
 *   score: number | null, remarks?: Remark[], cpu_ms: number[], memory_kib: number[],
 *   memory_at_most?: number[], evidence: number[]}} FullResult
 * @typedef {{first_line: number, lines: string[] | null, more?: boolean}} Excerpt
 * @typedef {{message?: string, staff_message?: string, credit?: number, first_run?: {cpu_ms?: number}, input?: number,
 *   call?: number, subject?: string, lacks?: number, expected?: number, got?: Excerpt, line?: number, stderr?: string, transcript?: string, omitted?: boolean}} Evidence
 * @typedef {{command?: string, given?: {name: string, size: number, text?: Excerpt}[], more_given?: number}} Call
 * @typedef {{problem: number, index: number}} Place A case, by its problem and its position there.
 * @typedef {{label: string, test: (student: Student) => boolean, place?: Place}} Filter
 * @typedef {Node | string | false | 0 | null | undefined} Child
 */

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {{summary: Summary, students: Student[], similar: Findings[]}} */
const pageData = JSON.parse(byId('data').textContent ?? '');
const { summary, students } = pageData;
const collator = new Intl.Collator('en', { numeric: true });
students.sort((a, b) => collator.compare(a.student, b.student));
const studentsByID = new Map(students.map((s) => [s.student, s]));
const problems = summary.problems;
const severalProblems = problems.length > 1;
for (const problem of problems) problem.cases ??= [];

/** @type {Record<string, string>} By the letter that a case has in Outcome.cells. */
const CASE_VERDICTS = {
  A: 'Accepted', W: 'Wrong answer', T: 'Time limit exceeded', M: 'Memory limit exceeded',
  O: 'Output limit exceeded', R: 'Run-time error', J: 'Judge error', S: 'Not run',
};

/** @type {Record<string, string>} Those that are not spelled as a case's are. */
const RESULT_VERDICTS = { CE: 'Does not compile', MISSING: 'Nothing handed in', SKIP: 'Needs a look' };

/** @param {Outcome} outcome */
const verdictOf = (outcome) => RESULT_VERDICTS[outcome.verdict] ?? CASE_VERDICTS[outcome.verdict[0]] ?? outcome.verdict;

/** A judge error is not the student's failure. @param {string | undefined} letter */
const isFailure = (letter) => letter !== undefined && 'WTMOR'.includes(letter);

/** @param {string} letter */
const glyph = (letter) => (letter === 'A' ? '·' : letter === 'S' ? '–' : letter);

/** @param {number | null} value */
const points = (value) => (value === null ? '–' : String(Math.round(value * 100 + 1e-9) / 100));

/** Never rounds up to full marks, as package rounding does not. @param {number} value @param {number} most */
const pointsOutOf = (value, most) => points(value < most * (1 - 1e-12) && points(value) === points(most) ? Math.max(0, most - 0.01) : value);

/** @param {number} n @param {string} noun */
const count = (n, noun) => `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;

/** @param {Problem} problem */
const titleOf = (problem) => problem.title || problem.problem;

/** @param {Place} place */
function caseName({ problem, index }) {
  return (severalProblems ? `${problems[problem].problem}: ` : '') + problems[problem].cases[index].name;
}

/** @param {Student} student @param {Place} place @returns {string | undefined} */
const letterAt = (student, place) => student.results[place.problem].cells[place.index];

/** @param {{problem: string, case?: string}} named @returns {Place} */
function placeOf(named) {
  const problem = problems.findIndex((p) => p.problem === named.problem);
  return { problem, index: problems[problem].cases.findIndex((c) => c.name === named.case) };
}

const listedForALook = new Set((summary.needs_a_look ?? []).map((look) => look.student));

/** The grade is held for manual marks, and for nothing else. @param {Student} s */
const awaitsMarks = (s) => s.status === 'needs_a_look' && !!s.unmarked?.length && !listedForALook.has(s.student);

/** @param {Student} s */
const needsALook = (s) => s.status === 'needs_a_look' && !awaitsMarks(s);

/** @param {Student} s */
const scoreSoFar = (s) => (awaitsMarks(s) ? s.earned : s.score);

const isNarrow = () => innerWidth <= 640; // the styles have the same figure

/** @param {EventTarget | null} target */
const isField = (target) => target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;

/** The letter of a key, in lower case. On a keyboard of another script it is that of the key's position. @param {KeyboardEvent} event */
function letterOf({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  return /^\p{L}$/u.test(key) && /^Key[A-Z]$/.test(code) ? code[3].toLowerCase() : undefined;
}

/**
 * Makes an element. Strings become text nodes, which is the only way that data enters the page.
 * @param {string} selector A tag and classes, as in "p.quiet".
 * @param {...Child} children
 */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(' ');
  return fill(element, ...children);
}

/** @param {HTMLElement} element @param {...Child} children */
function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
  return element;
}

/** Names that start with "--" are style properties. @param {HTMLElement} element @param {Record<string, string | number>} values */
function set(element, values) {
  for (const [name, value] of Object.entries(values)) {
    if (name.startsWith('--')) element.style.setProperty(name, String(value));
    else element.setAttribute(name, String(value));
  }
  return element;
}

/** @param {string} classes As in ".link". @param {() => void} action @param {...Child} children */
function button(classes, action, ...children) {
  const element = el(`button${classes}`, ...children);
  element.addEventListener('click', action);
  return set(element, { type: 'button' });
}

/** @param {string} letter */
const verdictKey = (letter) => set(el(`span.key.${letter}`, glyph(letter)), { 'aria-hidden': 'true' });

/** The ID, and the name if there is one. @param {Student} s @returns {Child[]} */
const idAndName = (s) => [s.student, s.name && s.name !== s.student && el('span.name', ` ${s.name}`)];

/** @param {string[] | undefined} hints */
const hintBoxes = (hints) => (hints ?? []).map((hint) => el('p.hint', el('b', 'Hint '), hint));

const CHUNK_VALUES = 4096;

/** @type {Map<number, Promise<any[]>>} */
const chunks = new Map();

/** Fetches a value that pool.go stored. @param {number | undefined} ref @returns {Promise<any>} */
async function stored(ref) {
  if (!ref) return undefined;
  const number = Math.floor(ref / CHUNK_VALUES);
  let chunk = chunks.get(number);
  if (!chunk) {
    const bytes = Uint8Array.from(atob(byId(`chunk-${number}`).textContent ?? ''), (c) => c.charCodeAt(0));
    chunk = new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream('gzip'))).json();
    chunks.set(number, chunk);
  }
  return (await chunk)[ref % CHUNK_VALUES];
}
