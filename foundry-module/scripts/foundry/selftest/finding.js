/** @typedef {{verdict: "ok" | "failed" | "untried", subject: string, detail: string}} Finding */

/** Thrown by a check that has nothing to try itself on. Its message says what would give it something. */
class Untried extends Error {}

/**
 * @param {string} subject
 * @param {() => unknown} probe Throws if the subject is not as the module expects.
 * @returns {Promise<Finding>}
 */
export async function check(subject, probe) {
  try {
    await probe();
    return { verdict: "ok", subject, detail: "" };
  } catch (error) {
    const detail = error instanceof Error ? error.message : String(error);
    return { verdict: error instanceof Untried ? "untried" : "failed", subject, detail };
  }
}

/**
 * @param {unknown} condition
 * @param {string} otherwise
 * @returns {asserts condition}
 */
export function demand(condition, otherwise) {
  if (!condition) throw new Error(otherwise);
}

/**
 * @template T
 * @param {T | null | undefined} example
 * @param {string} remedy
 */
export function needing(example, remedy) {
  if (example === null || example === undefined) throw new Untried(remedy);
  return example;
}

/**
 * @param {any} root
 * @param {string} path Dotted. With `()` at its end it must be a function.
 */
export function demandMember(root, path) {
  let value = root;
  for (const key of path.replace("()", "").split(".")) {
    demand(key in Object(value), "missing");
    value = value[key];
  }
  if (path.endsWith("()")) demand(typeof value === "function", `is ${typeof value}, not a function`);
}
