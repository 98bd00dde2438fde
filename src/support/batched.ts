import { present } from "./errors.ts";

interface Call<Input, Output> {
  input: Input;
  resolve: (output: Output) => void;
  reject: (error: unknown) => void;
}

/** Lets callers ask for one thing at a time from a worker that is faster on many. One batch runs at a time,
 *  and `sizeOf` says how many of the waiting inputs go into it. */
export function batched<Input, Output>(
  run: (inputs: Input[]) => Promise<Output[]>,
  sizeOf: (waiting: Input[]) => number,
): (input: Input) => Promise<Output> {
  const waiting: Call<Input, Output>[] = [];
  let isDraining = false;

  async function drain(): Promise<void> {
    isDraining = true;
    while (waiting.length > 0) {
      // Callers that are about to ask get one turn of the event loop to join the batch.
      await new Promise(setImmediate);
      const calls = waiting.splice(0, Math.max(1, sizeOf(waiting.map((call) => call.input))));
      try {
        const outputs = await run(calls.map((call) => call.input));
        for (const [index, call] of calls.entries()) call.resolve(present(outputs[index]));
      } catch (error) {
        for (const call of calls) call.reject(error);
      }
    }
    isDraining = false;
  }

  return (input) =>
    new Promise((resolve, reject) => {
      waiting.push({ input, resolve, reject });
      if (!isDraining) void drain();
    });
}
