// A story's picture. It is shrunk here and sent as soon as it is chosen, so the story itself need only name it.
//
// While it is on its way the box holds a .parcel, which htmx posts until the server answers: see picture_notes.html.

import { toast } from "../../engine/web/notices.js";
import { stored } from "../../engine/web/storage.js";

const LONGEST_SIDE = 1600;
const SMALL_ENOUGH = 300 * 1024;
// The outbox shares the browser's storage, and must always find room.
const MOST_KEPT = 900 * 1024;

const notes = document.querySelector("#picture-notes");
// A phone closes a page without asking, and keeps no copy of a photograph that was taken from one.
const onTheWay = stored("picture");
const placeOf = ({ form }) => `${form.elements.outlet.value} ${form.elements.story?.value ?? ""}`;
const parcelIn = (box) => box.querySelector(".parcel");
const say = (box, note) => box.querySelector("[role=status]").appendChild(notes.content.querySelector(note).cloneNode(true));

function asDataUrl(file) {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((done) => (reader.onloadend = () => done(reader.result ?? "")));
}

// An <img> is drawn upright, which createImageBitmap is not by every Safari. What cannot be drawn is for the server to judge.
async function shrunk(file) {
  if (file.size <= SMALL_ENOUGH) return file;
  const image = Object.assign(new Image(), { src: await asDataUrl(file) });
  const { type } = await new Promise((done) => (image.onload = image.onerror = done));
  // Of any other kind the first bytes are enough, so no film is sent across the hall only to be refused.
  if (type === "error") return /^image\/(jpeg|png|webp|gif)$/.test(file.type) ? file : file.slice(0, 64);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = Object.assign(document.createElement("canvas"), { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return (await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.85))) ?? file;
}

async function send(box, preparing) {
  const parcel = say(box, ".parcel");
  onTheWay.put(placeOf(box), "");
  parcel.picture = await preparing;
  const copy = parcel.picture.size <= MOST_KEPT ? await asDataUrl(parcel.picture) : "";
  if (!parcel.isConnected) return;
  // Only the latest is kept whole. Of any other there stays a note that it was lost.
  for (const [place] of onTheWay.all()) onTheWay.put(place, "");
  onTheWay.put(placeOf(box), copy);
  htmx.process(parcel);
  htmx.trigger(parcel, "picture:ready");
}

function stop(box) {
  if (parcelIn(box)) htmx.trigger(parcelIn(box), "htmx:abort");
  box.querySelector("[role=status]").replaceChildren();
  onTheWay.drop(placeOf(box));
}

function choose(box, picture) {
  stop(box);
  box.elements.picture.value = picture;
  htmx.trigger(box.elements.picture, "input");
}

// It follows the field with no request, since a draft is put back and a form is cleared even when the wi-fi is down.
function show(box) {
  const [image, { value }] = [box.querySelector("img"), box.elements.picture];
  if (value) image.src = `pictures/${value}?small`;
  image.hidden = !value;
}

function resume() {
  for (const box of document.querySelectorAll(".photograph:not(:has(.parcel))")) {
    const copy = onTheWay.get(placeOf(box));
    if (copy === null) continue;
    box.dataset.typed = "";
    stop(box);
    if (copy) send(box, new Blob([Uint8Array.from(atob(copy.split(",")[1]), (letter) => letter.charCodeAt(0))]));
    else say(box, ".lost");
  }
}

function listen(name, selector, handle) {
  document.addEventListener(name, (event) => event.target.matches?.(selector) && handle(event.target.closest("form").querySelector(".photograph"), event), { capture: true });
}

// The mark keeps a push from drawing over the box, as it does for a field that has been typed in.
listen("input", ".photograph input", (box) => ((box.dataset.typed = ""), show(box)));
listen("change", ".photograph [type=file]", (box, { target }) => {
  const [file] = target.files;
  if (!file) return;
  stop(box);
  if (file.size > notes.dataset.mostBytes) say(box, ".too-large");
  else send(box, shrunk(file));
  target.value = "";
});
listen("click", ".photograph button", (box) => choose(box, ""));
listen("reset", "form:has(.photograph)", (box) => (stop(box), setTimeout(() => show(box))));

listen("htmx:configRequest", ".parcel", (box, { target, detail }) => detail.formData.set("file", target.picture));
listen("htmx:beforeSend", ".parcel", (box, { target, timeStamp: began, detail: { xhr, requestConfig } }) => {
  xhr.upload.onprogress = ({ loaded, total, timeStamp }) => {
    // On bad wi-fi a picture may take a long time. Only one that has stopped moving is sent again.
    xhr.timeout = timeStamp - began + requestConfig.timeout;
    target.textContent = `Sending the picture: ${Math.round((100 * loaded) / total)}%`;
  };
});
listen("htmx:afterRequest", ".parcel", (box, { target }) => (target.textContent = "The picture has not got through yet. Trying again…"));
listen("picture:refused", ".parcel", (box) => onTheWay.drop(placeOf(box)));
listen("picture:taken", ".parcel", (box, { target, detail }) => {
  choose(box, detail.picture);
  // htmx takes a button's formaction only from a click.
  target.pressed?.click();
});
// A story that is sent while its picture is on the way follows it.
listen("submit", "form:has(.parcel)", (box, event) => {
  event.preventDefault();
  event.stopPropagation();
  parcelIn(box).pressed = event.submitter;
  toast("The story will follow as soon as its picture has got through.");
});

// After the words that were typed have been put back, which is not done in a form that has been touched.
const soon = () => setTimeout(resume, 50);
addEventListener("DOMContentLoaded", soon);
document.addEventListener("htmx:afterSettle", soon);
addEventListener("beforeunload", (event) => parcelIn(document) && event.preventDefault());
