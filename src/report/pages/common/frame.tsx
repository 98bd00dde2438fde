import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { adjust } from "./place.ts";
import { IS_CHINESE, say } from "./words.ts";
import "./base.css";

document.documentElement.lang = IS_CHINESE ? "zh-Hans" : "en";

interface Tab {
  label: string;
  link: string;
  isCurrent: boolean;
}

interface Props {
  title: string;
  tabs: readonly Tab[];
  /** When this changes it is another page: reading starts again from its top. */
  page: string;
  children: ComponentChildren;
}

export function Frame({ title, tabs, page, children }: Props): VNode {
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [page]);
  function switchLanguage(): void {
    adjust({ lang: IS_CHINESE ? "en" : "zh" });
    location.reload();
  }
  return (
    <>
      <header>
        <h1>
          <b>guidepath</b> {title}
        </h1>
        <nav>
          {tabs.map(({ label, link, isCurrent }) => (
            <a key={label} href={link} aria-current={isCurrent ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <button type="button" class="quiet" lang={IS_CHINESE ? "en" : "zh"} onClick={switchLanguage}>
          {say("中文", "English")}
        </button>
      </header>
      <main ref={main} tabIndex={-1}>
        {children}
      </main>
      <footer>
        {say(
          "A research and evaluation tool. It gives no medical advice.",
          "本工具仅用于研究与评估，不提供医疗建议。",
        )}
      </footer>
    </>
  );
}
