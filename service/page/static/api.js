// Calls to the service: with the key when one is needed, upload progress, and patience when busy.

import { askForKey, givenKey } from "./key.js";

const BUSY_RETRIES = 5;
export const NO_KEY = 401;
export const UNREADABLE =
  "The file cannot be read. It may have been moved, renamed or changed. Add it again.";

/** An error for the reader. Its `status` is the service's, and 0 if no answer came. */
const failure = (message, status) => Object.assign(new Error(message), { status });

/** The answer as JSON, or as a Blob if `blob` is set. Rejects with a message for the reader. */
export async function call(path, options = {}) {
  const { response } = await request(path, options);
  return options.blob ? response : JSON.parse(await response.text());
}

/** The finished XMLHttpRequest. One that the reader did not ask for is `quiet`, and seeks no key. */
export async function request(path, { query = {}, quiet = false, ...options }) {
  const given = Object.entries(query).filter(([, value]) => value);
  const url = `v1/${path}?${new URLSearchParams(given)}`;
  for (let retries = 0; ;) {
    const key = givenKey();
    const answer = await send(url, key, options);
    if (answer.status === 200) return answer;
    if (answer.status === 0) throw await silenceAbout(options.file);
    if (answer.status === NO_KEY) {
      const hasNewKey = key !== givenKey() || (!quiet && (await askForKey()));
      if (!hasNewKey) throw failure("This service needs a key.", NO_KEY);
    } else if (answer.status === 503 && retries++ < BUSY_RETRIES) {
      const seconds = Number(answer.getResponseHeader("Retry-After")) || 2;
      await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    } else {
      throw failure(await problemIn(answer), answer.status);
    }
  }
}

// Not `fetch`, which cannot report on an upload.
function send(url, key, { file, onProgress, signal }) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open(file ? "POST" : "GET", url);
    request.responseType = "blob";
    if (key) request.setRequestHeader("Authorization", `Bearer ${key}`);
    if (file) request.setRequestHeader("Content-Type", "application/octet-stream");
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    request.onloadend = () => (signal?.aborted ? reject(signal.reason) : resolve(request));
    signal?.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}

/** A browser reports a file that it cannot read just as it does a network that is down. */
async function silenceAbout(file) {
  try {
    await file?.slice(0, 1).arrayBuffer();
    return failure("The service could not be reached. Check the connection and try again.", 0);
  } catch {
    return new Error(UNREADABLE);
  }
}

async function problemIn(answer) {
  return answer.response?.type.includes("problem+json")
    ? JSON.parse(await answer.response.text()).detail
    : `The service answered with status ${answer.status}. Try again in a moment.`;
}
