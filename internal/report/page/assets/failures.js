// The students who fail alike. internal/class/results makes the groups, and words their headings.

/**
 * @typedef {{problem: string, heading: string, example?: string, hints?: string[], case?: string, students: string[]}} SameFailure
 * @typedef {{failure: SameFailure, place: Place, members: Student[], filter: Filter}} FailureGroup
 */

const MEMBERS_LISTED = 12;

/** @type {FailureGroup[]} */
const failureGroups = (summary.same_failures ?? []).map((failure) => {
  const place = placeOf(failure);
  const members = failure.students.flatMap((id) => studentsByID.get(id) ?? []).sort((a, b) => collator.compare(a.student, b.student));
  const inGroup = new Set(members);
  const label = `Same failure as ${members[0].student}${severalProblems ? ` in ${failure.problem}` : ''}`;
  return { failure, place, members, filter: defineFilter(label, (s) => inGroup.has(s), place) };
});

/** @param {Student} student @param {number} problem */
const failureGroupOf = (student, problem) => failureGroups.find((group) => group.place.problem === problem && group.filter.test(student));

/** @param {FailureGroup} group */
function failureEntry(group) {
  const { failure, place, members, filter } = group;
  return el('li',
    filterButton('.link', filter, count(members.length, 'student')),
    el('div',
      severalProblems && el('p.caption', titleOf(problems[place.problem])),
      ...hintBoxes(failure.hints),
      el('p', failure.heading),
      failure.example && el('p.example', failure.example),
      el('p.members', ...members.slice(0, MEMBERS_LISTED).map((s) => studentLink(s, filter, place)),
        members.length > MEMBERS_LISTED && filterButton('.link.quiet', filter, `and ${members.length - MEMBERS_LISTED} more`)),
      groupRemarks(group, `Remark to all ${members.length}`)));
}

function showFailures() {
  listIn('failures', failureGroups.filter((group) => shownProblems().includes(group.place.problem)), 6, failureEntry);
}
