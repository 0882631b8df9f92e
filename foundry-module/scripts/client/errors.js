/** The bridge's refusal of a command, or with code "offline" the lack of a bridge to ask. */
export class BridgeError extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.name = "BridgeError";
    this.code = code;
  }
}

export const offline = () => new BridgeError("offline", "The bridge is not connected.");
