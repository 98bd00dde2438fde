/** A pure function that keeps its results. At `most` of them it forgets all, which bounds its memory. */
export function remembered<Result>(most: number, work: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    let result = results.get(text);
    if (result === undefined) {
      if (results.size === most) results.clear();
      result = work(text);
      results.set(text, result);
    }
    return result;
  };
}
