import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Review } from "../../../tree/review.ts";
import { Tag } from "../common/controls.tsx";
import { say } from "../common/words.ts";

export function Problems({ text }: { text?: string }): VNode | null {
  if (!text) return null;
  return (
    <p class="problems prose" role="alert">
      {text}
    </p>
  );
}

export const VERDICT_LABELS = { accepted: say("accepted", "已接受"), rejected: say("rejected", "已驳回") };

export function VerdictTag({ review }: { review?: Review }): VNode {
  if (review === undefined) return <Tag>{say("not reviewed", "未审核")}</Tag>;
  return <Tag tone={review.verdict === "accepted" ? "good" : "bad"}>{VERDICT_LABELS[review.verdict]}</Tag>;
}

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
}

export function TextField({ label, value, onChange }: FieldProps<string>): VNode {
  return (
    <label>
      {label}
      <textarea defaultValue={value} onInput={({ currentTarget }) => onChange(currentTarget.value)} />
    </label>
  );
}

export function LinesField({ label, value, onChange }: FieldProps<readonly string[]>): VNode {
  const linesOf = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);
  return (
    <TextField
      label={`${label} ${say("(one on each line)", "（每行一条）")}`}
      value={value.map((line) => line.replace(/\s*\n\s*/g, " ")).join("\n")}
      onChange={(text) => onChange(linesOf(text))}
    />
  );
}

/** A number, true, false, null or a list, if it reads as one. Anything else is text, which the server checks. */
export function ValueField({ label, value, onChange }: FieldProps<unknown>): VNode {
  const [isText] = useState(typeof value === "string");
  function read(text: string): unknown {
    try {
      return isText ? text : JSON.parse(text);
    } catch {
      return text;
    }
  }
  const shown = typeof value === "string" ? value : JSON.stringify(value);
  return (
    <label>
      {label}
      <input
        defaultValue={shown}
        onInput={({ currentTarget }) => onChange(read(currentTarget.value.trim()))}
      />
    </label>
  );
}

interface ReviewFormProps {
  review?: Review;
  /** What is shown when it is not being edited. */
  children: ComponentChildren;
  editor(edits: Record<string, unknown>, change: (fields: object) => void): VNode;
  save(review: Review | null, edits?: Record<string, unknown>): Promise<void>;
}

/** Accept, reject or edit one thing. An edit that is refused stays in the form. */
export function ReviewForm({ review, children, editor, save }: ReviewFormProps): VNode {
  const [edits, setEdits] = useState<Record<string, unknown>>();
  const [note, setNote] = useState(review?.note ?? "");
  const [problem, setProblem] = useState<string>();
  const [isSaving, setIsSaving] = useState(false);

  async function submit(verdict: Review["verdict"] | null): Promise<void> {
    if (isSaving) return;
    setIsSaving(true);
    await save(verdict && { verdict, note: note.trim() || undefined }, edits).then(endEdit, (error: Error) =>
      setProblem(`${say("Nothing was saved.", "未保存任何内容。")}\n${error.message}`),
    );
    setIsSaving(false);
  }
  function endEdit(): void {
    setEdits(undefined);
    setProblem(undefined);
  }
  const button = (label: string, onClick: () => void, style = ""): VNode => (
    <button type="button" class={style} onClick={onClick}>
      {label}
    </button>
  );
  return (
    <div class="form" aria-busy={isSaving}>
      {edits ? editor(edits, (fields) => setEdits((earlier) => ({ ...earlier, ...fields }))) : children}
      <Problems text={problem} />
      <div class="actions">
        {button(
          edits ? say("Save and accept", "保存并接受") : say("Accept", "接受"),
          () => submit("accepted"),
          "primary",
        )}
        {!edits && button(say("Reject", "驳回"), () => submit("rejected"))}
        {edits ? button(say("Cancel", "取消"), endEdit) : button(say("Edit", "编辑"), () => setEdits({}))}
        {!edits && review && button(say("Undo verdict", "撤销审核"), () => submit(null), "quiet")}
        <input
          aria-label={say("Note", "备注")}
          placeholder={say("Note, saved with the verdict", "备注，随审核结果保存")}
          value={note}
          onInput={({ currentTarget }) => setNote(currentTarget.value)}
        />
      </div>
    </div>
  );
}
