// A replay's page. Frames are fetched a batch at a time.

import { find } from "./core/dom.js";
import { drawScene } from "./core/scene.js";
import { pageLanguage, speak, word } from "./core/words.js";

const FRAMES_PER_BATCH = 250;
const MOVE_MS = 500;
const [position, play, story] = [
  find("position", HTMLInputElement),
  find("play", HTMLButtonElement),
  find("story", HTMLElement),
];
const language = pageLanguage();
/** @type {Map<number, Promise<Frame[]>>} */
const batches = new Map();
let [wanted, playing] = [0, 0];

/**
 * @param {number} move
 * @returns {Promise<Frame | undefined>}
 */
async function frameOf(move) {
  const from = move - (move % FRAMES_PER_BATCH);
  const address = `${find("replay", HTMLElement).dataset.source}/frames?from=${from}&lang=${language}`;
  const batch = batches.get(from) ?? fetch(address).then((response) => response.json());
  batches.set(from, batch);
  const frame = await batch.then(
    (frames) => frames[move - from],
    () => undefined,
  );
  if (!frame) batches.delete(from);
  return frame;
}

/**
 * @param {number} move
 * @returns {Promise<boolean>} whether there is another after it
 */
async function show(move) {
  wanted = move;
  const frame = await frameOf(move);
  if (wanted !== move) return true;
  story.textContent = frame ? (frame.text ?? "") : word("load_failed");
  if (!frame) return false;
  drawScene(find("scene", HTMLElement), frame);
  [position.max, position.value] = [String(frame.moves), String(move)];
  find("counter", HTMLElement).textContent = `${move} / ${frame.moves}`;
  return move < frame.moves;
}

/** @returns {void} */
function pause() {
  playing = 0;
  play.textContent = word("watch");
}

/** @returns {Promise<void>} */
async function run() {
  const own = (playing = performance.now());
  play.textContent = word("pause");
  let move = wanted < Number(position.max) ? wanted + 1 : 0;
  while (playing === own && (await show(move++))) await new Promise((resolve) => setTimeout(resolve, MOVE_MS));
  if (playing === own) pause();
}

/**
 * @param {number} move
 * @returns {void}
 */
function seek(move) {
  pause();
  void show(Math.min(Math.max(move, 0), Number(position.max)));
}

await speak(language);
play.onclick = () => (playing ? pause() : void run());
find("previous", HTMLElement).onclick = () => seek(wanted - 1);
find("next", HTMLElement).onclick = () => seek(wanted + 1);
position.oninput = () => seek(position.valueAsNumber);
if ((await show(0)) && !matchMedia("(prefers-reduced-motion)").matches) await run();
