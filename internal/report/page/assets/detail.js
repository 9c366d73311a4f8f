// @ts-nocheck
// What the panel says of one student: the grade, and for each problem the cases beside the code.

/** @param {number} millis */
const duration = (millis) => (millis >= 1000 ? `${(millis / 1000).toFixed(2)} s` : `${millis >= 10 ? Math.round(millis) : points(millis)} ms`);

/** The path is escaped, so it can only lead to a file beside the page. @param {string} path */
function feedbackLink(path) {
  const parts = path.split('/').filter((part) => part !== '' && part !== '..');
  return set(el('a', 'Feedback file'), { href: `./${parts.map(encodeURIComponent).join('/')}`, target: '_blank', rel: 'noopener' });
}

/** @param {Student} student @returns {Child[]} */
function studentFacts(student) {
  const score = scoreSoFar(student);
  const noScore = student.status === 'excused' ? 'Excused' : 'No score';
  return [
    el('p.facts',
      el('span', el('b', score === null ? noScore : points(score)), score !== null && el('span.quiet', ` / ${points(summary.max_score)}`)),
      awaitsMarks(student) && el('span.quiet', 'so far: the grade waits for marks'),
      score !== student.earned && student.earned !== null && el('span.quiet', `${points(student.earned)} before adjustments`),
      student.late && el('span.tag', 'late'),
      student.submitted && el('span.quiet', `handed in ${student.submitted.replace('T', ' ').replace(/(\.\d+)?(Z|[-+]\d\d:\d\d)$/, ' $2').replace('Z', 'UTC')}`),
      student.feedback && feedbackLink(student.feedback)),
    student.reason && !awaitsMarks(student) && el('p.notice', student.reason),
    penaltyNotice(student),
    ...similarNotices(student),
    ...(student.adjustments ?? []).map(describeAdjustment),
    ...(student.notes ?? []).map((note) => el('p.quiet', `Note: ${note}`)),
  ];
}

/** @param {Student} student */
async function otherFilesSection(student) {
  const files = await storedFiles(student.other_files);
  return files.length > 0 && el('section.others', el('h3', 'Other files', el('small', 'no problem was judged with these')),
    fileList(files, [], takesRemarks(student)));
}

/** A remark with a way to its line. @param {Remark} remark @param {HTMLElement} files */
function remarkLink(remark, files) {
  const where = remark.line ? `${remark.file}:${remark.line}` : remark.file;
  return remarkBox(remark, remark.file && button('.link', () => goToLine(files, remark), where));
}

/** @param {Student} student @param {number} problem @param {Place} [place] */
async function resultSection(student, problem, place) {
  const outcome = student.results[problem];
  /** @type {[FullResult, SourceFile[]]} */
  const [record, sources] = await Promise.all([stored(outcome.record), storedFiles(outcome.files)]);
  const { cases, points: worth, max_score: own } = problems[problem];
  const isScaled = worth !== own && record.score !== null && outcome.points !== null && outcome.verdict !== 'MISSING';
  const facts = [severalProblems && verdictOf(outcome),
    (severalProblems || isScaled) && `${isScaled ? `${points(record.score)} / ${points(own)}, scaled to ` : ''}${points(outcome.points)} / ${points(worth)}`,
    !sources.length && record.submission, outcome.language];
  const evidence = set(el('div.evidence'), { 'aria-live': 'polite' });
  const files = fileList(sources, record.remarks, takesRemarks(student, problem));
  const alike = failureGroupOf(student, problem);

  let chosen = -1;
  const choose = async (/** @type {number} */ index) => {
    chosen = index;
    const content = await caseEvidence(cases[index], outcome.cells[index], record, index);
    if (chosen !== index) return;
    keys.forEach((key, i) => set(key, { 'aria-pressed': String(i === index), tabindex: i === index ? 0 : -1 }));
    fill(evidence, ...content);
  };
  const pick = async (/** @type {number} */ index) => {
    if (opened) opened.place = { problem, index };
    visit({ replace: true });
    keys[index].focus();
    await choose(index);
    revealEvidence(evidence.parentElement);
  };
  const keys = [...outcome.cells].map((letter, index) => {
    const label = `${cases[index].name}: ${CASE_VERDICTS[letter]}`;
    const key = button(`.key.${letter}`, () => pick(index), glyph(letter));
    key.addEventListener('keydown', (event) => {
      const next = index + Number(event.key === 'ArrowRight') - Number(event.key === 'ArrowLeft');
      if (next !== index && keys[next]) pick(next);
    });
    return set(key, { title: label, 'aria-label': label, tabindex: index === 0 ? 0 : -1 });
  });
  const asked = place?.problem === problem && keys[place.index] ? place.index : outcome.cells.search(/[^AS]/);
  if (asked >= 0) await choose(asked);

  const groups = keys.length ? [...new Set(cases.map((c) => c.group))] : [];
  const verdicts = el('div.verdicts',
    outcome.verdict !== 'CE' && record.message !== student.reason && record.message && el('p.message', record.message),
    ...(record.notes ?? []).map((note) => el('p.quiet', `Note: ${note}`)),
    ...(record.remarks ?? []).filter((remark) => remark.kind !== 'warning').slice(0, 10).map((remark) => remarkLink(remark, files)),
    ...hintBoxes(outcome.hints),
    groups.length && el('div.groups', ...groups.map((name) => {
      const score = record.groups?.find((group) => group.name === name);
      return el('div.group', el('span.clip', name || 'cases', score?.bonus && ' (bonus)'), el('span.quiet', score?.max_score && `${points(score.score)} / ${points(score.max_score)}`),
        el('span', ...keys.filter((_, i) => cases[i].group === name), score?.blocked_by && el('span.quiet', ` needs ${score.blocked_by} to pass`)));
    })),
    evidence,
    logBox('Compiler output', record.build_log),
    alike && groupRemarks(alike, `Remark to all ${alike.members.length} with this failure`));
  return el('section.result',
    el('h3', severalProblems ? titleOf(problems[problem]) : verdictOf(outcome), el('small', facts.filter(Boolean).join(' · '))),
    verdicts, sources.length && files);
}

/** A first run over the time limit was a close call only if the second was not over it. @param {string} letter @param {number} millis */
function describeRerun(letter, millis) {
  return letter === 'T' ? 'It was run again alone, and went over the limit again.'
    : `${letter === 'A' ? 'A close call: it' : 'It'} was stopped after ${duration(millis)} at first, and was run again alone.`;
}

/** @param {Case} testCase @param {string} letter @param {FullResult} record @param {number} index @returns {Promise<Child[]>} */
async function caseEvidence(testCase, letter, record, index) {
  /** @type {Evidence} */
  const e = await stored(record.evidence[index]) ?? {};
  /** @type {[Excerpt | undefined, Excerpt | undefined, Excerpt | undefined, Call | undefined]} */
  const [input, expected, lacks, call] = await Promise.all([stored(e.input), stored(e.expected), stored(e.lacks), stored(e.call)]);
  const memory = record.memory_kib[index];
  const facts = [CASE_VERDICTS[letter], testCase.hidden && 'hidden', record.cpu_ms[index] && duration(record.cpu_ms[index]),
    memory && `${(memory / 1024).toFixed(1)} MiB${record.memory_at_most?.includes(index) ? ' at most' : ''}`,
    e.credit && e.credit < 1 && `${points(e.credit * 100)}% credit`];
  return [
    el('h4', verdictKey(letter), testCase.name, el('small', facts.filter(Boolean).join(' · '))),
    e.message && el('p.message', e.message),
    e.first_run && el('p.quiet', describeRerun(letter, e.first_run.cpu_ms ?? 0)),
    e.omitted && el('p.notice', 'This page had no room for more inputs and outputs. They are in results.json.'),
    lacks && captioned('Must contain', listing(lacks)),
    outputs(expected, e.got, e.line, e.subject),
    e.subject !== 'standard error' && logBox('Standard error', e.stderr),
    logBox('For staff', e.staff_message),
    logBox('Interaction (> submission, < judge)', e.transcript),
    logBox('Command', call?.command),
    ...(call?.given ?? []).map(({ name, size, text }) =>
      (text ? captioned(`Given ${name}`, listing(text)) : el('p.caption', `Given ${name}: binary, ${count(size, 'byte')}`))),
    call?.more_given && el('p.caption', `Given ${count(call.more_given, 'more file')}`),
    input && (input.lines?.length || !call) && captioned('Input', listing(input)),
  ];
}
