// @ts-nocheck
// The parts of the page that describe the class as a whole.

/** While some grades wait for manual marks, the figures are of the automatic points, which everyone has. */
const beforeMarks = students.some(awaitsMarks);
const fullScore = beforeMarks ? problems.reduce((sum, p) => sum + p.points, 0) : summary.max_score;

/** @param {Student} s */
const countedScore = (s) => (beforeMarks ? s.results.reduce((sum, o) => sum + (o.points ?? 0), 0) : s.score ?? 0);

/** @param {Student} s */
const isScored = (s) => (s.status === 'graded' || awaitsMarks(s)) && (beforeMarks ? s.results.every((o) => o.points !== null) : s.score !== null);

/** @param {Student} s */
const hasFullMarks = (s) => isScored(s) && countedScore(s) >= fullScore - 1e-9;

/** Says whom the figures are of. */
const whoIsCounted = () => `of the ${students.filter(isScored).length.toLocaleString('en')} ${beforeMarks ? 'judged, before marks' : 'graded'}`;

/** @param {Student} student @param {Filter} among Whom the previous and next buttons step through. @param {Place} [place] */
const studentLink = (student, among, place) => button('.link', () => openDetail(student, among, place), ...idAndName(student));

/**
 * Fills a section's list, a page at a time. A section with nothing to list stays hidden.
 * @template T @param {string} id @param {T[]} items @param {number} first @param {(item: T) => HTMLElement} render
 */
function listIn(id, items, first, render) {
  const list = /** @type {HTMLElement} */ (byId(id).querySelector('ul'));
  const extend = (/** @type {number} */ from, /** @type {number} */ to) => {
    list.append(...items.slice(from, to).map(render));
    if (to >= items.length) return;
    const more = el('li.more', button('.link', () => {
      more.remove();
      extend(to, to + 200);
      set(/** @type {HTMLElement} */ (list.children[to]), { tabindex: -1 }).focus();
    }, `Show more (${items.length - to} left)`));
    list.append(more);
  };
  byId(id).hidden = items.length === 0;
  fill(list);
  extend(0, items.length > first + 1 ? first : items.length);
}

function showHeading() {
  const cases = problems.reduce((n, problem) => n + problem.cases.length, 0);
  const facts = [count(students.length, 'student'), severalProblems && count(problems.length, 'problem'), count(cases, 'case'),
    count(summary.max_score, 'point'), summary.shard && `only shard ${summary.shard.index} of ${summary.shard.count}`];
  fill(byId('title'), summary.title || 'Class report');
  fill(byId('subtitle'), facts.filter(Boolean).join(' · '));
  fill(byId('footer'), `For staff only: this page shows hidden cases. Written by grader ${summary.grader_version}.`);
}

function showTiles() {
  const scores = students.filter(isScored).map(countedScore).sort((a, b) => a - b);
  const n = scores.length;
  const figure = (/** @type {string} */ label, /** @type {number} */ value) =>
    el('div.tile', label, el('b', n ? pointsOutOf(value, fullScore) : points(null), el('small', ` / ${points(fullScore)}`)), el('span', whoIsCounted()));
  /** @param {string} label @param {Filter['test']} test @param {{always?: boolean, urgent?: boolean}} [style] */
  const tally = (label, test, { always, urgent } = {}) => {
    const size = students.filter(test).length;
    const content = [label, el('b', size.toLocaleString('en'))];
    return size ? filterButton(urgent ? '.tile.urgent' : '.tile', defineFilter(label, test), ...content) : always && el('div.tile', ...content);
  };
  fill(byId('tiles'),
    figure('Median', (scores[(n - 1) >> 1] + scores[n >> 1]) / 2),
    figure('Mean', scores.reduce((sum, score) => sum + score, 0) / n),
    tally(beforeMarks ? 'Full automatic points' : 'Full marks', hasFullMarks, { always: true }),
    tally('Late', (s) => !!s.late),
    tally('Missing', (s) => s.status === 'missing', { always: true }),
    tally('Excused', (s) => s.status === 'excused'),
    tally('Needs a look', (s) => needsALook(s) || !!s.marked_work, { always: true, urgent: true }),
    tally('Held: judge error', (s) => s.status === 'judge_error', { urgent: true }));
}

function showLooks() {
  const looks = [...summary.needs_a_look ?? []];
  for (const s of students) {
    if (s.status === 'judge_error' && !listedForALook.has(s.student)) looks.push({ student: s.student, reason: s.reason ?? 'judge error' });
  }
  const among = defineFilter('Held for a look or a judge error', (s) => listedForALook.has(s.student) || s.status === 'judge_error');
  listIn('looks', looks, 5, (look) => {
    const student = studentsByID.get(look.student ?? '');
    return el('li', student ? studentLink(student, among) : el('span', look.student || look.file), el('span', look.reason));
  });
  listIn('suspects', summary.suspect_cases ?? [], 5, (suspect) => {
    const place = placeOf(suspect);
    return el('li', filterButton('.link', failing(place), caseName(place)),
      el('span', `${suspect.same} of ${suspect.ran} give the same output`, el('p.quiet', suspect.message)));
  });
}

function showWarnings() {
  listIn('warnings', summary.warnings ?? [], 5, ({ cause, cure, students: ids }) => {
    const hit = new Set(ids);
    return el('li', filterButton('.link', defineFilter(`Warning: ${cause}`, (s) => hit.has(s.student)), count(ids.length, 'student')),
      el('span', cause, el('p.quiet', cure)));
  });
}

function showHistogram() {
  const binOf = (/** @type {Student} */ s) => {
    if (!isScored(s)) return -1;
    return hasFullMarks(s) ? 10 : Math.max(0, Math.min(9, Math.floor(countedScore(s) * 10 / fullScore + 1e-9)));
  };
  const sizes = Array.from({ length: 11 }, (_, bin) => students.filter((s) => binOf(s) === bin).length);
  const tallest = Math.max(1, ...sizes);
  fill(byId('scores-of'), `in percent, ${whoIsCounted()}`);
  fill(byId('histogram'), ...sizes.map((size, bin) => {
    const range = bin === 10 ? '100' : `${bin * 10}–${bin * 10 + 9}`;
    const bar = filterButton('', defineFilter(`Scored ${range}%`, (s) => binOf(s) === bin),
      el('span', size && String(size)), set(el('i'), { '--share': size / tallest }), set(el('span.quiet', range), { 'data-short': bin * 10 }));
    bar.toggleAttribute('disabled', size === 0);
    return set(bar, { 'aria-label': `${range}%: ${count(size, 'student')}` });
  }));
}

function showHardest() {
  const tallies = shownProblems().flatMap((problem) => problems[problem].cases.map((_, index) => {
    const place = { problem, index };
    /** @type {Record<string, number>} */
    const failures = {};
    const column = students.map((student) => letterAt(student, place) ?? 'S');
    let failed = 0, ran = 0;
    for (const letter of column) {
      if (letter === 'A') ran++;
      else if (isFailure(letter)) ran++, failed++, failures[letter] = (failures[letter] ?? 0) + 1;
    }
    return { place, failures, failed, ran, pattern: `${problem} ${column.join('')}` };
  }));
  // Cases that the same students fail in the same way tell one story, so they share a line.
  const alike = Map.groupBy(tallies.filter((t) => t.failed), (t) => t.pattern);
  const ranked = [...alike.values()].sort(([a], [b]) => b.failed / b.ran - a.failed / a.ran);
  // The problems take turns at the lines, so that a hard one does not hide the others.
  const turns = [...Map.groupBy(ranked, ([t]) => t.place.problem).values()].flatMap((own) => own.map((cases, turn) => ({ cases, turn })));
  const chosen = new Set(turns.sort((a, b) => a.turn - b.turn).slice(0, Math.max(7, shownProblems().length)).map((t) => t.cases));
  const hardest = ranked.filter((cases) => chosen.has(cases));
  fill(byId('no-hardest'), tallies.some((t) => t.ran) ? 'No case was failed.' : 'No program ran.').hidden = hardest.length > 0;
  fill(byId('hardest-cases'), ...hardest.map((cases) => {
    const { place, failures, failed, ran } = cases[0];
    const parts = Object.entries(failures).sort((a, b) => b[1] - a[1]);
    return el('li', set(filterButton('', failing(place),
      el('span.clip', caseName(place), cases.length > 1 && el('span.quiet', ` and ${cases.length - 1} like it`)),
      el('span.track', ...parts.map(([letter, n]) => set(el(`i.${letter}`), { '--share': n / ran }))),
      el('span', el('b', `${Math.round(100 * failed / ran)}%`), el('span.quiet', ` ${failed}/${ran}`))),
    { title: `${cases.map((t) => caseName(t.place)).join(', ')}\n${parts.map(([letter, n]) => `${CASE_VERDICTS[letter]}: ${n}`).join('\n')}` }));
  }));
}

/** @param {Adjustment} adjustment */
function describeAdjustment({ summary: decision, reason, change }) {
  return el('p', decision, change && el('b', ` (${change > 0 ? '+' : '−'}${points(Math.abs(change))})`), reason && el('span.quiet', ` · ${reason}`));
}

function showAdjustments() {
  const adjusted = defineFilter('Adjusted', (s) => !!s.adjustments?.length);
  listIn('adjustments', students.filter(adjusted.test), 8, (s) => el('li', studentLink(s, adjusted),
    el('div', ...(s.adjustments ?? []).map(describeAdjustment)),
    el('span', `${points(s.earned)} → `, el('b', s.status === 'excused' ? 'excused' : points(s.score)))));
}
