/**
 * @typedef {object} TransportEvents
 * @property {() => void} open Frames can be sent.
 * @property {(text: string) => void} message
 * @property {(reason?: string) => void} close It ended or could not start. `reason` names a Status text.
 *
 * @typedef {{send(text: string): void, close(): void}} Channel
 * @typedef {(events: TransportEvents) => Channel} Transport Called once for each attempt to connect.
 */

/** @param {string} url @returns {Transport} */
export function websocketTransport(url) {
  return (events) => {
    try {
      const socket = new WebSocket(url);
      socket.onopen = () => events.open();
      socket.onmessage = (event) => events.message(event.data);
      socket.onclose = () => events.close();
      return { send: (text) => socket.send(text), close: () => socket.close() };
    } catch {
      // Browsers throw, and do not fail later, when an https page asks for a plain socket.
      events.close("insecure");
      return { send() {}, close() {} };
    }
  };
}
