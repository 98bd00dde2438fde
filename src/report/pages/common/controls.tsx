import type { ComponentChildren, VNode } from "preact";
import { adjust, linkTo, type Place } from "./place.ts";
import { count, say } from "./words.ts";

export type Choices = readonly (readonly [value: string | number, label: string])[];

interface FilterProps {
  name: string;
  label: string;
  choices: Choices;
  place: Place;
  /** Whether one must be chosen. */
  isRequired?: boolean;
  /** What the choice makes meaningless. */
  clears?: readonly string[];
}

/** A choice that is kept in the link. With nothing to choose between, it is left out. */
export function Filter({ name, label, choices, place, isRequired, clears = [] }: FilterProps): VNode | null {
  if (choices.length < 2) return null;
  const cleared = Object.fromEntries(["page", ...clears].map((other) => [other, undefined]));
  return (
    <label>
      {label}
      <select
        value={place[name] ?? (isRequired ? choices[0]?.[0] : "")}
        onChange={({ currentTarget }) => adjust({ ...cleared, [name]: currentTarget.value })}
      >
        {!isRequired && <option value="">{say("All", "全部")}</option>}
        {choices.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Search({ place }: { place: Place }): VNode {
  return (
    <label class="wide">
      {say("Search", "搜索")}
      <input
        type="search"
        defaultValue={place.search}
        onInput={({ currentTarget }) => adjust({ search: currentTarget.value, page: undefined })}
      />
    </label>
  );
}

/** Whether each word that was searched for is in one of the texts. */
export function matcherFor(search = ""): (...texts: (string | undefined)[]) => boolean {
  const words = search.split(/\s+/).filter(Boolean);
  const patterns = words.map((word) => new RegExp(word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i"));
  return (...texts) => patterns.every((pattern) => texts.some((text) => text && pattern.test(text)));
}

const PAGE_SIZE = 50;

interface PagedProps<Item> {
  items: readonly Item[];
  place: Place;
  children(shown: readonly Item[]): ComponentChildren;
}

export function Paged<Item>({ items, place, children }: PagedProps<Item>): VNode {
  const pages = Math.ceil(items.length / PAGE_SIZE);
  const page = Math.max(1, Math.min(pages, Number(place.page) || 1));
  if (pages === 0)
    return <p class="empty">{say("Nothing matches these filters.", "没有符合筛选条件的内容。")}</p>;
  return (
    <>
      {children(items.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE))}
      {pages > 1 && (
        <p class="pager">
          {page > 1 && <a href={linkTo({ page: page - 1 })}>← {say("Previous", "上一页")}</a>}
          <span>{say(`Page ${page} of ${count(pages)}`, `第 ${page} 页，共 ${count(pages)} 页`)}</span>
          {page < pages && <a href={linkTo({ page: page + 1 })}>{say("Next", "下一页")} →</a>}
        </p>
      )}
    </>
  );
}

const SIGNS = { good: "✓", bad: "✗", warn: "!", plain: "" };

/** A status in words and a sign, so that it does not rest on its colour. */
export function Tag({
  tone = "plain",
  children,
}: {
  tone?: keyof typeof SIGNS;
  children: ComponentChildren;
}): VNode {
  return (
    <span class={`tag ${tone}`}>
      {tone !== "plain" && <span aria-hidden="true">{SIGNS[tone]} </span>}
      {children}
    </span>
  );
}

interface ScrollerProps {
  label: string;
  /** Whether it is framed, and no taller than the screen. */
  isPane?: boolean;
  children: ComponentChildren;
}

/** Lets a wide table or drawing scroll by itself, by keyboard too. */
export function Scroller({ label, isPane, children }: ScrollerProps): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: without focus, no key could scroll it
    <section class={isPane ? "scroller pane" : "scroller"} aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
