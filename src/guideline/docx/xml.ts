/** Word's XML is regular enough to be patched as text before Mammoth parses it. */

/** The value of the first element with this name. */
export function valueIn(xml: string, name: string): string | undefined {
  return new RegExp(`<w:${name} w:val="([^"]*)"`).exec(xml)?.[1];
}

/** The content of each element with this name, by the value of one of its attributes. */
export function elementsIn(xml: string, name: string, key: string): Map<string | undefined, string> {
  const elements = xml.split(`</w:${name}>`).flatMap((part) => {
    const start = new RegExp(`<w:${name} [^<>]*?w:${key}="([^"]*)"[^<>/]*>`).exec(part);
    return start === null ? [] : [[start[1], part.slice(start.index)] as const];
  });
  return new Map(elements);
}

export function runOf(text: string): string {
  return `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
}
