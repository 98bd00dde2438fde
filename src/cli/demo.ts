export function define(_: unknown): void {}
