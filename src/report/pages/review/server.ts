import { useEffect, useState } from "preact/hooks";
import { currentPlace } from "../common/place.ts";
import { say } from "../common/words.ts";

/** Asks the server or, with a `body`, tells it. An error's message has a line for each problem. */
export async function call<Result>(route: string, body?: object): Promise<Result> {
  const response = await fetch(`/api/${route}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${currentPlace().token}` },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Error(
      say("The server has stopped. Run guidepath review again.", "服务已停止。请重新运行 guidepath review。"),
    );
  });
  if (response.ok) return response.json();
  if (response.status === 401)
    throw new Error(
      say("Open the whole link that guidepath review printed.", "请打开 guidepath review 输出的完整链接。"),
    );
  const { problems } = await response.json().catch(() => ({ problems: [response.statusText] }));
  throw new Error(problems.join("\n"));
}

export interface Fetched<Result> {
  result?: Result;
  problem?: string;
  refresh(): Promise<void>;
}

export function useFetched<Result>(route: string): Fetched<Result> {
  const [byRoute, setByRoute] = useState<Record<string, Omit<Fetched<Result>, "refresh">>>({});
  async function refresh(): Promise<void> {
    const state = await call<Result>(route).then(
      (result) => ({ result }),
      (error: Error) => ({ problem: error.message }),
    );
    setByRoute((earlier) => ({ ...earlier, [route]: state }));
  }
  useEffect(() => void refresh(), [route]);
  return { ...byRoute[route], refresh };
}
