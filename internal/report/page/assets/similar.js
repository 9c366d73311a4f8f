// The section on similar work: where the pairs of a class stand, and those worth reading.

/**
 * @typedef {{a: string, b: string, score: number, rank: number, known?: boolean, passages: number, passage_count: number,
 *   comments?: string[], wrong_outputs?: string[]}} SimilarPair
 * @typedef {{members: string[], pairs: SimilarPair[], like?: string}} SimilarGroup
 * @typedef {{problem?: string, submissions: number, known: number, all_pairs: number, median_score: number, stands_out_from: number,
 *   histogram: number[], too_alike: boolean, note?: string, left_out: {student: string, file?: string, reason: string}[],
 *   teams?: Record<string, string[]>, groups: SimilarGroup[], standing: number,
 *   works: Record<string, {name?: string, files?: number}>}} Findings
 */

const MEMBERS_NAMED = 12;
const SCORE_BARS = 20;

/** @type {Map<SimilarGroup, HTMLElement>} Those that have been drawn. */
const groupRows = new Map();

/** @param {number} score */
const scoreText = (score) => score.toFixed(2);

/** @param {Findings} found @param {string} id */
function workLabel(found, id) {
  const name = found.works[id]?.name;
  const team = found.teams && Object.hasOwn(found.teams, id) && ` (team, with ${found.teams[id].join(', ')})`;
  return el('span', el('b', id), name && name !== id && el('span.quiet', ` ${name}`), team && el('span.quiet', team));
}

/** All pairs by score. Heights are logarithmic, or one pair would not show beside thousands. @param {Findings} found @param {number} [marked] */
function scoreSpread(found, marked) {
  const width = found.histogram.length / SCORE_BARS;
  const counts = Array.from({ length: SCORE_BARS }, (_, i) => found.histogram.slice(i * width, (i + 1) * width).reduce((sum, n) => sum + n, 0));
  const here = marked === undefined ? -1 : Math.min(Math.floor(marked * SCORE_BARS), SCORE_BARS - 1);
  const bars = counts.map((n, i) => set(el(i === here ? 'i.here' : 'i'), {
    '--share': Math.log1p(n) / Math.log1p(Math.max(...counts)),
    title: `${scoreText(i / SCORE_BARS)} to ${scoreText((i + 1) / SCORE_BARS)}: ${count(n, 'pair')}`,
  }));
  return set(el('div.spread', el('div', ...bars), el('p.quiet', el('span', '0'), el('span', 'pairs by score (log scale)'), el('span', '1'))),
    { role: 'img', 'aria-label': `The scores of all pairs. The middle one is ${scoreText(found.median_score)}.` });
}

/** @param {SimilarPair} pair @returns {[string, string[] | undefined][]} */
const cluesOf = (pair) => [['Rare comments', pair.comments], ['Same rare wrong output', pair.wrong_outputs]];

/** @param {Findings} found @param {SimilarPair} pair */
function pairEvidence(found, pair) {
  const middle = `the middle one of ${count(found.all_pairs, 'pair')} scores ${scoreText(found.median_score)}`;
  const scores = `This pair scores ${scoreText(pair.score)}, and ${middle}.`;
  const clues = cluesOf(pair).map(([label, items]) => items && el('p', el('b', `${label} `),
    ...(items === pair.wrong_outputs ? [`on ${count(items.length, 'case')}: ${items.join(', ')}`] : items.map((item) => el('q', item)))));
  return el('div.standing', el('div', el('p', scores), ...clues), scoreSpread(found, pair.score));
}

/** What some pairs share besides code, and the solution that they resemble. @param {SimilarPair[]} pairs @param {string} [like] */
function clueTags(pairs, like) {
  const labels = new Set(pairs.flatMap(cluesOf).flatMap(([label, items]) => (items ? [label] : [])));
  return [...[...labels].map((label) => el('span.tag', label)), like && el('span.quiet', `Like ${like}`)];
}

/** A line that opens to the two programs. @param {Findings} found @param {SimilarPair} pair @param {string} [like] */
function pairRow(found, pair, like) {
  const row = el('details.alike', el('summary', el('span.score', scoreText(pair.score)),
    el('span.who', workLabel(found, pair.a), ' and ', workLabel(found, pair.b)),
    ...clueTags([pair], like), el('span.quiet', count(pair.passage_count, 'passage'))));
  row.addEventListener('toggle', async () => {
    const body = el('div', pairEvidence(found, pair));
    row.append(body);
    const [passages, a, b] = await Promise.all([stored(pair.passages), storedFiles(found.works[pair.a].files), storedFiles(found.works[pair.b].files)]);
    const { links, sides, start } = sideBySide({ a: workLabel(found, pair.a), b: workLabel(found, pair.b) }, { a, b }, passages);
    body.append(links, sides);
    start();
  }, { once: true });
  return row;
}

/** @param {Findings} found @param {SimilarGroup} group */
function groupRow(found, { members, pairs, like }) {
  if (members.length === 2) return pairRow(found, pairs[0], like);
  const named = members.slice(0, MEMBERS_NAMED).join(', ') + (members.length > MEMBERS_NAMED ? ` and ${members.length - MEMBERS_NAMED} more` : '');
  const row = el('details.alike', el('summary', el('span.score', scoreText(Math.max(...pairs.map((pair) => pair.score)))),
    el('span.who', el('b', `A cluster of ${members.length}: `), named), ...clueTags(pairs, like)));
  row.addEventListener('toggle', () => row.append(el('div.cluster',
    members.length > MEMBERS_NAMED && el('p', ...members.flatMap((id, i) => [i && ', ', workLabel(found, id)])),
    el('p.quiet', pairs.length === members.length - 1 ? 'The strongest pairs that link them all:' : `The ${pairs.length} strongest of the pairs that link them:`),
    ...pairs.map((pair) => pairRow(found, pair)))), { once: true });
  return row;
}

/** @param {string} label @param {() => Child[]} children They are made when it is first opened. */
function folded(label, children) {
  const details = el('details.folded', el('summary', label));
  details.addEventListener('toggle', () => details.append(el('div', ...children())), { once: true });
  return details;
}

/** @param {Findings} found @param {boolean} named */
function findingsView(found, named) {
  const rows = (/** @type {SimilarGroup[]} */ groups) => groups.map((group) => {
    const row = groupRow(found, group);
    groupRows.set(group, row);
    return row;
  });
  const rest = found.groups.slice(found.standing);
  const unlisted = found.standing - found.groups.length;
  const compared = count(found.submissions, 'submission') + (found.known ? ` and ${count(found.known, 'known source')}` : '');
  const outcome = found.standing ? `Pairs from ${scoreText(found.stands_out_from)} up stand out.` : 'No pair stands out.';
  return el('div.findings', named && el('h3', found.problem),
    el('div.standing',
      el('div', el('p', `${compared}, ${count(found.all_pairs, 'pair')}. The middle pair scores ${scoreText(found.median_score)} of 1. ${found.too_alike ? '' : outcome}`),
        found.note && el('p.notice', found.note),
        summary.shard && el('p.notice', 'This is one shard. After grader merge, this section covers the whole class.')),
      !found.too_alike && scoreSpread(found)),
    ...rows(found.groups.slice(0, found.standing)),
    unlisted > 0 && el('p.quiet', `${unlisted} more stand out. grader similar --top 0 lists them all.`),
    rest.length && folded(`The next ${count(rest.length, 'pair')}, below ${scoreText(found.stands_out_from)}, which may be chance`, () => rows(rest)),
    found.left_out.length && folded(`Left out of the comparison: ${found.left_out.length}`,
      () => found.left_out.map(({ student, file, reason }) => el('p', el('b', student), `${file ? `, ${file}` : ''}: ${reason}.`))));
}

/** The groups that stand out and have a student, or the student's team, in them. @param {Student} student */
function similarTo({ student: id }) {
  return (pageData.similar ?? []).flatMap((found) => {
    const own = Object.entries(found.teams ?? {}).find(([, others]) => others.includes(id))?.[0] ?? id;
    return found.groups.slice(0, found.standing).filter((group) => group.members.includes(own)).map((group) => ({ found, group, own }));
  });
}

function showSimilar() {
  /** @type {Findings[]} */
  const all = pageData.similar ?? [];
  const title = set(el('h2', 'Similar work ', el('small', 'evidence to read, never a verdict; it changes no grade')), { id: 'similar-title' });
  fill(byId('similar'), title, ...all.map((found) => findingsView(found, all.length > 1 || severalProblems))).hidden = !all.length;
}
