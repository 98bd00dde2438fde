/** What the library reports while it works. It prints nothing itself. */
export type Progress =
  | { kind: "status"; message: string }
  | { kind: "warning"; message: string }
  | { kind: "count"; task: string; done: number; total: number; errors?: number; detail?: string }
  /** Another program's own output, such as pip's or a download's. */
  | { kind: "output"; text: string };

export type OnProgress = (progress: Progress) => void;

export function ignoreProgress(): void {}
