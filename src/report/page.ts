import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

/** The build bundles `pages/NAME` into this folder. */
const BUNDLES = new URL("../../dist/pages/", import.meta.url);

export interface Page {
  name: "report" | "review";
  /** Base64, so that nothing in it can be taken for markup. */
  payload?: string;
}

/** One file with its code and styles in it. Its policy lets it run that code alone, and reach no other server. */
export function pageHtml({ name, payload }: Page): string {
  const bundle = (file: string): string => readFileSync(new URL(file, BUNDLES), "utf8");
  const script = bundle(`${name}.js`);
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`,
    "style-src 'unsafe-inline'",
    "img-src data:",
    `connect-src ${name === "review" ? "'self'" : "'none'"}`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en" data-guidepath="${name}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<title>guidepath ${name}</title>
<link rel="icon" href="data:,">
<style>${bundle(`${name}.css`)}</style>
<body>
<noscript>Open this file in a browser with JavaScript on. It needs no network.</noscript>
${payload === undefined ? "" : `<script type="text/plain" id="payload">${payload}</script>`}
<script>${script}</script>
</html>
`;
}
