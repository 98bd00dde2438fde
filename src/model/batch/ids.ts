/** A request's `custom_id`. The role tells a reader what the row is, and tells us which roles a file answers. */
export function customId(role: string, key: string): string {
  return `${role}-${key}`;
}

export function parseCustomId(id: string): { role: string; key: string } | undefined {
  const [, role, key] = /^(.+)-([\da-f]{16})$/.exec(id) ?? [];
  return role && key ? { role, key } : undefined;
}
