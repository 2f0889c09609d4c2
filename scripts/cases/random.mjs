// Random choices that a seed decides.

import { createHash } from "node:crypto";

export class Random {
  #seed;
  #draws = 0;

  /** @param {string} seed */
  constructor(seed) {
    this.#seed = seed;
  }

  /** A number between 0 and 1. */
  #fraction() {
    return createHash("sha256").update(`${this.#seed} ${this.#draws++}`).digest().readUInt32BE() / 2 ** 32;
  }

  /**
   * @template T
   * @param {T[]} items
   * @returns {T | undefined}
   */
  pick(items) {
    return items[Math.floor(this.#fraction() * items.length)];
  }

  /**
   * The items in a random order. An item's chance to come first is in proportion to its weight.
   * @template T
   * @param {Iterable<T>} items
   * @param {(item: T) => number} weight
   */
  shuffled(items, weight = () => 1) {
    const keyed = Array.from(items, (item) => ({ item, key: this.#fraction() ** (1 / weight(item)) }));
    return keyed.sort((a, b) => b.key - a.key).map(({ item }) => item);
  }
}
