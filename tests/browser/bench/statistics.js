// Summaries of repeated measurements.

/**
 * @param {number[]} values
 * @param {number} share
 */
export const percentile = (values, share) => [...values].sort((a, b) => a - b)[Math.ceil(values.length * share) - 1];

/** @param {number[]} values */
export const median = (values) => percentile(values, 0.5);

/** @param {number[]} values */
export const bestOfThree = (values) => Math.min(...values.slice(0, 3));

/** @param {number[]} values */
export const geometricMean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/**
 * @template T
 * @param {number} count
 * @param {() => T | Promise<T>} measure
 */
export async function repeat(count, measure) {
  const results = [];
  while (results.length < count) results.push(await measure());
  return results;
}
