/**
 * Runs the contenders in turn (A B A B A B), so that a slow spell of the machine falls on all alike. Each is a
 * function of the round's number that gives `{seconds, megabytes, result}`, as `measure` does.
 * Gives, by name: `{name, seconds, megabytes, results}`, where the first two are `{median, min, max}`.
 */
export async function inTurn(runs, contenders) {
  const trials = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < runs; round++) {
    for (const [name, run] of Object.entries(contenders)) {
      const trial = await run(round);
      if (!(trial.seconds > 0)) throw new Error(`${name} gave no time.`);
      console.error(`  ${name}, run ${round + 1} of ${runs}: ${trial.seconds.toPrecision(3)} s`);
      trials[name].push(trial);
    }
  }
  return Object.fromEntries(Object.entries(trials).map(([name, own]) => [name, summarise(name, own)]));
}

export function summarise(name, trials) {
  return {
    name,
    seconds: spread(trials.map(({ seconds }) => seconds)),
    megabytes: spread(trials.map(({ megabytes }) => megabytes)),
    results: trials.map(({ result }) => result),
  };
}

function spread(values) {
  const sorted = values.filter((value) => value !== undefined).sort((a, b) => a - b);
  if (sorted.length === 0) return undefined;
  const middle = (sorted.length - 1) / 2;
  return {
    median: (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2,
    min: sorted[0],
    max: sorted.at(-1),
  };
}

/** How many times as fast as the fastest of the peers we are. */
export function speedRow(name, target, ours, ...peers) {
  return rowOf("seconds", name, target, ours, peers);
}

/** How many times our peak memory the fastest of the peers takes. No row where memory cannot be read. */
export function memoryRow(name, target, ours, ...peers) {
  return ours.megabytes && rowOf("megabytes", name, target, ours, peers);
}

function rowOf(unit, name, target, ours, peers) {
  const [fastest] = peers.toSorted((a, b) => a.seconds.median - b.seconds.median);
  const contenders = [ours, ...peers].map(({ results, ...figures }) => figures);
  return {
    name,
    ratio: fastest[unit].median / ours[unit].median,
    target,
    beside: fastest.name,
    unit,
    contenders,
  };
}
