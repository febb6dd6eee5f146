/** Says how much of a workspace's noise its terms account for. */

/** About as many as a user reads with care. */
const FIRST_TERMS = 50;

/** `removed` has each term's count of findings, best first. Empty if there is nothing to say. */
export function coverage(removed: number[], findings: number): string {
  const share = (counts: number[]) =>
    Math.round((100 * counts.reduce((sum, count) => sum + count, 0)) / findings);
  if (!share(removed)) return "";
  const first = `; the first ${FIRST_TERMS} remove ${share(removed.slice(0, FIRST_TERMS))}%`;
  return `They remove ${share(removed)}% of the findings${removed.length > FIRST_TERMS ? first : ""}.`;
}
