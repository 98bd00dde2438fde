import envPaths from "env-paths";

/** Our place in the user's cache folder, wherever this system keeps that. */
export function cacheFolder(): string {
  return envPaths("guidepath", { suffix: "" }).cache;
}
