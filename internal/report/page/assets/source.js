// The source view: a student's files with line numbers, colours, and remarks at their lines.

/**
 * @typedef {{path: string, lines?: string[][], left_out?: string}} SourceFile
 *   A line is a list of pieces. The first character of a piece is its kind, as highlight.go gives it.
 * @typedef {{kind: 'error' | 'warning' | 'rule' | 'advice', message: string, file?: string, line?: number}} Remark
 * @typedef {{remarks?: Remark[], classOf?: (line: number) => string}} SourceOptions
 */

const FILES_OPEN = 4;
const REMARK_LABELS = { error: 'Error', warning: 'Warning', rule: 'Broken rule', advice: 'Advice' };

/** @param {number | undefined} ref An Outcome's files, or a Student's other_files. @returns {Promise<SourceFile[]>} */
async function storedFiles(ref) {
  /** @type {number[]} */
  const refs = await stored(ref) ?? [];
  return Promise.all(refs.map(stored));
}

/** @param {Remark} remark @param {...Child} more */
const remarkBox = (remark, ...more) => el(`p.remark.${remark.kind}`, el('b', `${REMARK_LABELS[remark.kind]} `), remark.message, ...more);

/** @param {string} piece */
const colouredPiece = (piece) => (piece[0] === ' ' ? piece.slice(1) : el(`span.token-${piece[0]}`, piece.slice(1)));

/**
 * Shows one file. It depends on nothing around it, so that two can stand side by side.
 * Each line has its number in data-line, and the class that classOf gives it.
 * @param {SourceFile} file @param {SourceOptions} [options]
 */
function sourceView(file, { remarks = [], classOf } = {}) {
  const lines = file.lines ?? [];
  const atLines = remarks.filter((remark) => remark.file === file.path && remark.line);
  // An error at the end of the input can lie beyond the last line.
  const byLine = Map.groupBy(atLines, ({ line = 0 }) => (file.left_out ? line : Math.min(line, lines.length)));
  const code = set(el('div.code'), { '--digits': String(lines.length).length });
  lines.forEach((pieces, i) => {
    const here = byLine.get(i + 1) ?? [];
    const line = set(el('div.line', el('span', ...pieces.map(colouredPiece))), { 'data-line': i + 1 });
    line.className = ['line', here[0]?.kind, classOf?.(i + 1)].filter(Boolean).join(' ');
    code.append(line, ...here.map((remark) => remarkBox(remark)));
  });
  if (file.left_out) code.append(el('p.quiet', `${lines.length ? 'The rest is not shown' : 'Not shown'}: ${file.left_out}.`));
  else if (!lines.length) code.append(el('p.quiet', 'The file is empty.'));
  return code;
}

/**
 * Shows files under their names. All but the first few are drawn only when opened.
 * @param {SourceFile[]} files @param {Remark[]} [remarks] @param {(code: HTMLElement, file: SourceFile) => void} [onDraw]
 */
function fileList(files, remarks = [], onDraw) {
  return el('div.files', ...files.map((file, i) => {
    const size = file.lines && el('span.quiet', count(file.lines.length, 'line'));
    const details = /** @type {HTMLDetailsElement} */ (set(el('details.file', el('summary', el('b', file.path), size)), { 'data-path': file.path }));
    const draw = () => {
      if (!details.open || details.childElementCount > 1) return;
      const code = details.appendChild(sourceView(file, { remarks }));
      onDraw?.(code, file);
    };
    details.addEventListener('toggle', draw);
    details.open = i < FILES_OPEN || remarks.some((remark) => remark.file === file.path);
    draw();
    return details;
  }));
}

/** Scrolls a fileList to the line of a remark. @param {HTMLElement} list @param {Remark} remark */
function goToLine(list, remark) {
  const file = [...list.querySelectorAll('details')].find((details) => details.dataset.path === remark.file);
  if (!file) return;
  file.open = true;
  const line = /** @type {HTMLElement} */ (file.querySelector(`[data-line="${remark.line}"]`) ?? file.querySelector('.code > :last-child'));
  set(line, { tabindex: line.getAttribute('tabindex') ?? -1 }).focus({ preventScroll: true });
  line.scrollIntoView({ block: 'center' });
}
