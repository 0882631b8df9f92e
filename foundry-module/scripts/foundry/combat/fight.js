/** @import { Session } from "../session.js" */

const REFUSALS = ["refused", "invalid", "not_found"];

/** One of the bridge's fights, as it stands whenever it is asked. */
export class Fight {
  /**
   * @param {Session} session
   * @param {string} id
   */
  constructor(session, id) {
    this.session = session;
    this.id = id;
  }

  /** Undefined once the fight is over, or this tab no longer writes. */
  get view() {
    return this.session.isWriter ? this.session.state?.combats[this.id] : undefined;
  }

  /**
   * A refusal is shown and then dropped, since the tracker is about to be put back to what the bridge holds.
   * @param {{type: string} & Record<string, unknown>} command
   * @returns {Promise<boolean>} Whether it was accepted.
   */
  async send(command) {
    if (!this.view) return false;
    try {
      await this.session.send(/** @type {any} */ ({ ...command, combat: this.id }));
      return true;
    } catch (error) {
      const { code, message } = /** @type {Error & {code: string}} */ (error);
      if (!REFUSALS.includes(code)) throw error;
      // Deleting a token removes its actor from the bridge too, and either may arrive first.
      if (code !== "not_found") this.session.notify("warn", this.session.t("Tracker.refused", { message }));
      return false;
    }
  }
}
