// What a student's panel says before anything else, and where it opens.

/** The late penalty that waits for the marks. @param {Student & {penalty_due?: Adjustment}} s */
const penaltyDue = (s) => s.earned !== null && s.penalty_due;

/** @param {Student} s */
function lateTag(s) {
  const due = penaltyDue(s);
  if (!due || !due.change) return s.late && el('span.tag', 'late');
  return set(el('span.tag.due', `late −${points(-due.change)}`), { title: `${due.summary}, not taken yet` });
}

/** @param {Student} s */
function penaltyNotice(s) {
  const due = penaltyDue(s);
  return due && el('p.notice.penalty', `${due.summary} on the points so far. It is taken when the marks are in.`);
}

/** A line for each pair or cluster of similar work that a student is in. @param {Student} student */
function similarNotices(student) {
  return similarTo(student).map(({ found, group, own }) => {
    const others = group.members.filter((id) => id !== own);
    const whom = others.length > 3 ? count(others.length, 'other') : others.join(', ');
    const show = () => {
      closeDetail();
      const row = groupRows.get(group);
      row?.toggleAttribute('open', true);
      row?.querySelector('summary')?.focus();
      row?.scrollIntoView();
    };
    return el('p.likeness', button('.link', show, `Similar work${severalProblems ? ` in ${found.problem}` : ''}: with ${whom}`),
      ...clueTags(group.pairs.filter((pair) => pair.a === own || pair.b === own), group.like));
  });
}

/** The first problem that a student failed, or else did not hand in. @param {Student} student @returns {number} Or -1. */
function firstFailedProblem({ results }) {
  const failed = results.findIndex((o) => o.verdict !== 'AC' && o.verdict !== 'MISSING');
  return failed >= 0 ? failed : results.findIndex((o) => o.verdict !== 'AC');
}

/** Scrolls the panel to a problem. @param {number} problem @param {boolean} toEvidence */
function revealProblem(problem, toEvidence) {
  const section = dialog.querySelectorAll('.result')[problem];
  if (severalProblems) section?.scrollIntoView();
  if (toEvidence) revealEvidence(section);
}

/** One line for each problem, which leads to it. @param {Student} student */
function problemLines(student) {
  return el('ul.problem-lines', ...student.results.map((outcome, problem) => {
    const letters = [...outcome.cells], failed = letters.filter(isFailure).length;
    const first = problems[problem].cases[letters.findIndex(isFailure)];
    return el('li', button('', () => revealProblem(problem, true),
      el('span.link.clip', titleOf(problems[problem])),
      el('b', `${points(outcome.points)} / ${points(problems[problem].points)}`),
      el('span.clip', el(outcome.verdict === 'AC' ? 'span.passed' : 'span.failed', verdictOf(outcome)),
        failed && el('span.quiet', ` · fails ${failed} of ${count(letters.length, 'case')}, first ${first.name}`))));
  }));
}

/** With several problems the panel may open far down, so the grade and their lines stay above it. @param {Student} student */
function showOutline(student) {
  if (!severalProblems) return;
  const [grade, ...notices] = studentFacts(student);
  fill(byId('outline'), grade, problemLines(student), ...notices).hidden = false;
}
