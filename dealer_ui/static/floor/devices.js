// @ts-check
// The cameras, each with its live picture, and the serial ports. A tap gives one its job.

import { button, fill, h, whenChanged, whileShown } from "../lib/dom.js";
import { request } from "../lib/request.js";
import { choose, sheet } from "../lib/sheet.js";
import { liveFrame, paint } from "../lib/tray.js";
import { postSigned } from "./approval.js";
import { askText } from "./keyboard.js";
import { fetchOrSay } from "./parts.js";

const LIST_EVERY_MS = 1500;
const PICTURE_EVERY_MS = 300;
const CHANGING_MS = 20_000;
const UNUSED = { key: "", title: "Not used", help: "" };
const ADDRESS = { maxLength: 200, capitalise: false, symbols: true };

export const devicesKey = () => button("Cameras and shaker", openDevices);

async function openDevices() {
  const list = await fetchOrSay("/floor/devices");
  if (!list) return;
  const { stream_jobs } = list;
  const cards = h("div", { class: "floor-devices" });
  /** @type {Map<string, HTMLElement>} Kept between drawings, so that a picture does not blink. */
  const pictures = new Map();

  /** @param {Api.ListedDevice} device */
  function card(device) {
    const { id, name, is_camera, trouble } = device;
    if (is_camera && !pictures.has(id)) pictures.set(id, h("div", { class: "view" }));
    const job = device.jobs.find((it) => it.key === device.job) ?? UNUSED;
    const words = [
      pictures.get(id) ?? h("div", { class: "view muted" }, "Serial port"),
      h("span", { class: "job" }, job.title),
      h("small", {}, name),
      trouble && h("small", { class: "trouble" }, trouble),
    ];
    const onTap = async () => show(await giveJob(device));
    return button(words, onTap, { "aria-pressed": job !== UNUSED });
  }
  const draw = whenChanged((/** @type {Api.ListedDevice[]} */ devices) => {
    const none = "Plug in a camera or a shaker, and it appears here. With none, key the dice.";
    fill(cards, devices.length > 0 ? devices.map(card) : h("p", { class: "muted" }, none));
  });
  function show(/** @type {any} */ answer) {
    if (answer?.ok) draw(answer.devices);
  }

  const add = button("Add a phone or network camera", async () => show(await stream(stream_jobs)));
  show(list);
  sheet({ title: "Cameras and shaker", body: cards, actions: [add], width: "76rem" });

  whileShown(cards, LIST_EVERY_MS, async () => show(await request("/floor/devices")));
  whileShown(cards, PICTURE_EVERY_MS, () => Promise.all([...pictures].map(refresh)));
}

/** @param {[string, HTMLElement]} picture */
async function refresh([id, view]) {
  if (!view.isConnected) return;
  const frame = await liveFrame(`/floor/devices/${id}.jpg`);
  if (!frame) return fill(view, h("span", { class: "muted" }, "No picture"));
  const canvas = view.querySelector("canvas") ?? document.createElement("canvas");
  paint(canvas, frame);
  if (!canvas.isConnected) fill(view, canvas);
}

/** @type {(title: string, jobs: Api.DeviceJob[]) => Promise<Api.DeviceJob | null>} */
function askJob(title, jobs) {
  const label = (/** @type {Api.DeviceJob} */ it) =>
    h("span", { class: "floor-job" }, h("span", {}, it.title), it.help && h("small", {}, it.help));
  return choose(
    title,
    jobs.map((value) => ({ label: label(value), value })),
    { width: "64rem" },
  );
}

/** @param {Api.ListedDevice} device */
async function giveJob({ id, name, job: was, jobs }) {
  const job = await askJob(name, [...jobs, UNUSED]);
  if (!job || job.key === (was ?? "")) return null;
  const body = { id, job: job.key || null };
  return postSigned("/floor/devices/job", body, `${name}: ${job.title}`, CHANGING_MS);
}

/** @param {Api.DeviceJob[]} jobs */
async function stream(jobs) {
  const job = await askJob("What will it watch?", jobs);
  const url = job && (await askAddress());
  if (!job || !url) return null;
  const what = `A stream: ${job.title}`;
  return postSigned("/floor/devices/stream", { url, job: job.key }, what, CHANGING_MS);
}

/** The password is asked apart, so that it is never on show. */
async function askAddress() {
  const show = (/** @type {string} */ typed) => typed.replace(/(\/\/[^:/]*:).*@/, "$1•••@");
  const typed = await askText("Its address: rtsp://… or http://…", { ...ADDRESS, show });
  if (!typed || typed.includes("@")) return typed;
  const user = await askText("Its user name, if it has one", { ...ADDRESS, optional: true });
  if (!user) return user === null ? null : typed;
  const dots = (/** @type {string} */ it) => "•".repeat(it.length);
  const password = await askText("Its password", { ...ADDRESS, optional: true, show: dots });
  const signature = [user, password].map(encodeURIComponent).join(":");
  return password === null ? null : typed.replace("://", () => `://${signature}@`);
}
