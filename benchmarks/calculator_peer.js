// Answer requests with a built SAP-Calculator: one line of JSON in, and one line out.
const fs = require("fs");
const readline = require("readline");

// The bundle does not export its InjectorService, so it is loaded with one more line.
const peer = { exports: {} };
const source = fs.readFileSync(process.argv[2], "utf8") + "\nreturn InjectorService;";
const InjectorService = new Function("module", "exports", "require", source)(peer, peer.exports, require);
const { runSimulation, SimulationRunner } = peer.exports;

const write = process.stdout.write.bind(process.stdout);
console.log = console.warn = console.error = () => {};

// The peer reports only who won, so the survivors are read as each battle ends.
let endings = null;
const fight = SimulationRunner.prototype.executeBattleLoop;
SimulationRunner.prototype.executeBattleLoop = function () {
  const [wins, losses] = [this.playerWinner, this.opponentWinner];
  fight.call(this);
  if (endings) {
    const result = this.playerWinner > wins ? "win" : this.opponentWinner > losses ? "loss" : "draw";
    const pets = { win: this.player.petArray, loss: this.opponent.petArray, draw: [] }[result];
    endings.push([result, pets.map((pet) => `${pet.attack}/${pet.health}`).join(", ")]);
  }
};

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const { config, listEndings } = JSON.parse(line);
  endings = listEndings ? [] : null;
  // It would keep the first call's services, and then the pets that perks bring set nothing off.
  InjectorService.injector = undefined;
  const started = process.cpuUsage();
  let answer;
  try {
    const { playerWins, draws, opponentWins, battles } = runSimulation(config);
    const log = battles.flatMap((battle) => battle.logs.map((entry) => entry.rawMessage ?? entry.message));
    answer = { counts: [playerWins, draws, opponentWins], endings, log };
  } catch (error) {
    answer = { error: String(error) };
  }
  const { user, system } = process.cpuUsage(started);
  write(JSON.stringify({ ...answer, cpu: (user + system) / 1e6 }) + "\n");
});
