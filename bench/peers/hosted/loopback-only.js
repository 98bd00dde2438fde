// Preloaded into promptfoo, which reports to its makers even that its telemetry is off.
const send = globalThis.fetch;
globalThis.fetch = async (resource, options) => {
  const { hostname } = new URL(resource.url ?? resource);
  if (hostname !== "127.0.0.1") throw new Error(`The benchmark sends nothing to ${hostname}.`);
  return send(resource, options);
};
