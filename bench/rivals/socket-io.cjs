// A socket.io relay that stores nothing. Each seat gets the command and a filler.
const { createServer } = require("node:http");
const { Server } = require("socket.io");

const FILLER = "x".repeat(400);
const http = createServer();
const io = new Server(http, { transports: ["websocket"] });

io.on("connection", (socket) => {
  const { table } = socket.handshake.auth;
  socket.join(table);
  socket.on("command", (command) => io.to(table).emit("event", command, FILLER));
});
http.listen(Number(process.argv[2]), "127.0.0.1", () => console.log("listening"));
