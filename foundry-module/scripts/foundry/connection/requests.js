/** Questions that any browser can put to the one GM tab that writes. */

import { randomToken } from "../../client/index.js";
import { messageOf, t } from "../text.js";
import { listen, listenToGms, post, postToGms } from "./channel.js";

const ANSWER_MS = 5000;

/** @typedef {(data: any, sender: User.Stored) => unknown} Service */

export class Requests {
  /** @type {Map<unknown, Service>} */
  #services = new Map();
  #isWriter;

  /** @param {() => boolean} isWriter */
  constructor(isWriter) {
    this.#isWriter = isWriter;
    listen("ask", (message, sender) => this.#answer(message, sender));
  }

  /**
   * @param {string} topic
   * @param {Service} service
   */
  serve(topic, service) {
    this.#services.set(topic, service);
  }

  /**
   * @param {string} topic
   * @param {unknown} data
   * @returns {Promise<any>}
   */
  async ask(topic, data) {
    // Foundry does not echo a message to its sender.
    if (this.#isWriter()) return this.#services.get(topic)?.(data, game.user);
    if (!game.users.activeGM) throw new Error(t("Foundry.needsGm"));
    const id = randomToken();
    const answered = awaitAnswer(id);
    postToGms("ask", { id, topic, data });
    return answered;
  }

  /**
   * @param {import("./channel.js").Message} message
   * @param {User.Stored} sender
   */
  async #answer({ id, topic, data }, sender) {
    const service = this.#services.get(topic);
    if (!service || !this.#isWriter()) return;
    try {
      post("answer", { id, result: await service(data, sender) }, [sender.id]);
    } catch (error) {
      post("answer", { id, error: messageOf(error) }, [sender.id]);
    }
  }
}

/** @param {string} id */
function awaitAnswer(id) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      stop();
      reject(new Error(t("Foundry.needsGm")));
    }, ANSWER_MS);
    const stop = listenToGms("answer", (message) => {
      if (message.id !== id) return;
      stop();
      clearTimeout(timer);
      if (typeof message.error === "string") reject(new Error(message.error));
      else resolve(message.result);
    });
  });
}
