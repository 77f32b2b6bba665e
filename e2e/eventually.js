/* eslint-disable no-restricted-imports, no-restricted-syntax -- the only sleep is here, between attempts */
import { setTimeout as sleep } from "node:timers/promises";

/**
 * Calls `attempt` until it stops throwing, and returns its result. After `timeout` milliseconds it throws the last error.
 * @template T
 * @param {() => T | Promise<T>} attempt
 * @returns {Promise<T>}
 */
export async function eventually(attempt, timeout = 15_000) {
  const deadline = performance.now() + timeout;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
    await sleep(50);
  }
}
