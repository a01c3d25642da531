// Scores and thresholds in few digits, but never so few that they would tell another verdict.
// drawing/scene/scores.py does the same for still pictures.

const MOST_DECIMALS = 20;

/** A number in few characters. One that would round to 0 keeps its first digit. @param {number} number */
export function short(number, decimals = 2) {
  return String(Number(number.toFixed(decimals)) || Number(Number(number.toFixed(12)).toPrecision(1)));
}

/** @param {number} number @param {number} leastDecimals @param {(shown: number) => boolean} isTrue */
function shortest(number, leastDecimals, isTrue) {
  for (let decimals = leastDecimals; decimals <= MOST_DECIMALS; decimals++) {
    const shown = Number(number.toFixed(decimals));
    if (isTrue(shown)) return String(shown);
  }
  return String(number);
}

/** A threshold that detects the same scores when it is typed in as it is shown.
 * @param {number} threshold @param {number[]} scores */
export function thresholdText(threshold, scores) {
  const detectsTheSame = (/** @type {number} */ shown) => scores.every((s) => s >= shown === s >= threshold);
  return shortest(threshold, 3, (shown) => Math.sign(shown) === Math.sign(threshold) && detectsTheSame(shown));
}

/** A score that reads as the threshold or more only if it is.
 * @param {number} score @param {string} shownThreshold */
export function scoreText(score, shownThreshold, decimals = 2) {
  const threshold = Number(shownThreshold);
  return shortest(score, decimals, (shown) => shown >= threshold === score >= threshold);
}
