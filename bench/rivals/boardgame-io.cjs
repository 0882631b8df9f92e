// A boardgame.io game, kept in memory, whose one move rolls d10s with 10-again.
const { ActivePlayers } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

/**
 * @param {{G: {rolls: number, faces: number[], successes: number}, random: {D10: () => number}}} context
 * @param {number} pool
 */
function roll({ G, random }, pool) {
  const faces = [];
  for (let left = pool; left > 0; ) {
    faces.push(random.D10());
    if (faces.at(-1) < 10) left -= 1;
  }
  G.rolls += 1;
  G.faces = faces;
  G.successes = faces.filter((face) => face >= 8).length;
}

const dice = {
  name: "dice",
  setup: () => ({ rolls: 0, faces: [], successes: 0 }),
  moves: { roll: { move: roll, client: false } },
  turn: { activePlayers: ActivePlayers.ALL },
  disableUndo: true,
};

// `run` would listen on every interface.
const { app } = Server({ games: [dice], origins: [] });
app.server.listen(Number(process.argv[2]), "127.0.0.1", () => console.log("listening"));
