const handlers = new Map();
let socket;

export const send = (message) => socket.send(JSON.stringify(message));
export const onMessage = (event, handler) => handlers.set(event, handler);

/** Resolves to the world's data. Later messages wait until `resume` is called. */
export function connect(userId) {
  socket = new WebSocket(`ws://${location.host}/socket?user=${userId}`);
  const waiting = [];
  const deliver = (message) => handlers.get(message.event)(message);
  const resume = () => {
    socket.onmessage = ({ data }) => deliver(JSON.parse(data));
    waiting.forEach(deliver);
  };
  return new Promise((resolve) => {
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.event === "world") resolve({ world: message, resume });
      else waiting.push(message);
    };
  });
}
