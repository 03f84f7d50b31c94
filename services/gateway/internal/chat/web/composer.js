import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { mostPhotos, readPhoto } from "./photos.js";
/** @import { Photo } from "./types.js" */

/** The box in which a message is written and photos are added. */
export class Composer {
  /** @type {Photo[]} */
  #photos = [];
  #busy = false;
  #reading = Promise.resolve();
  #tray = h("div", { class: "tray" });
  #button = h("button", { class: "round primary", type: "button", click: () => (this.#busy ? this.actions.stop() : this.#submit()) });
  #input = h("textarea", {
    rows: 1, dir: "auto", placeholder: "Ask a question…", "aria-label": "Message", enterkeyhint: "send",
    input: () => this.#fit(), keydown: (event) => this.#key(event), paste: (event) => this.#paste(event),
  });

  /** @param {{send(text: string, photos: Photo[]): void, stop(): void, warn(text: string): void}} actions */
  constructor(actions) {
    this.actions = actions;
    // On a phone, this picker also offers the camera.
    const picker = h("input", { type: "file", accept: "image/*", multiple: true, hidden: true });
    picker.addEventListener("change", () => {
      this.addPhotos([...(picker.files ?? [])]);
      picker.value = "";
    });
    const attach = h("button", { class: "round", type: "button", "aria-label": "Add a photo", title: "Add a photo", click: () => picker.click() }, icon("photo"));
    this.element = h("div", { class: "composer" }, this.#tray, h("div", { class: "line" }, attach, picker, this.#input, this.#button));
    this.#drawButton();
  }

  focus() {
    this.#input.focus({ preventScroll: true });
  }

  /** @param {boolean} busy */
  setBusy(busy) {
    if (busy === this.#busy) return;
    this.#busy = busy;
    this.#drawButton();
  }

  /**
   * Gives back a message that was not sent, ahead of anything written since.
   * @param {string} text
   * @param {Photo[]} photos
   */
  restore(text, photos) {
    this.#input.value = [text, this.#input.value].filter(Boolean).join("\n");
    this.#setPhotos([...photos, ...this.#photos].slice(0, mostPhotos));
  }

  /** @param {File[]} files */
  addPhotos(files) {
    this.#reading = this.#reading.then(async () => {
      for (const file of files) {
        if (this.#photos.length === mostPhotos) return this.actions.warn(`A message can have up to ${mostPhotos} photos.`);
        await readPhoto(file).then(
          (photo) => this.#setPhotos([...this.#photos, photo]),
          () => this.actions.warn(`I can't open “${file.name}” as a photo. Please try a JPEG, PNG or WebP.`));
      }
    });
  }

  /** @param {Photo[]} photos */
  #setPhotos(photos) {
    this.#photos = photos;
    fill(this.#tray, photos.map((photo, i) => {
      const remove = () => {
        this.#setPhotos(photos.filter((other) => other !== photo));
        this.focus();
      };
      return h("div", {}, photo.preview, h("button", { type: "button", "aria-label": `Remove photo ${i + 1}`, click: remove }, icon("close")));
    }));
    this.#fit();
  }

  async #submit() {
    await this.#reading;
    const [text, photos] = [this.#input.value.trim(), this.#photos];
    if (this.#busy || (!text && photos.length === 0)) return;
    this.#input.value = "";
    this.#setPhotos([]);
    this.actions.send(text, photos);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    this.#submit();
  }

  /** @param {ClipboardEvent} event */
  #paste(event) {
    const files = [...(event.clipboardData?.files ?? [])];
    // Office programs put a picture of copied text beside the text.
    if (files.length === 0 || event.clipboardData?.types.includes("text/rtf")) return;
    event.preventDefault();
    this.addPhotos(files);
  }

  #fit() {
    this.#input.style.height = "";
    if (this.#input.value) this.#input.style.height = `${this.#input.scrollHeight}px`;
  }

  #drawButton() {
    this.#button.setAttribute("aria-label", this.#busy ? "Stop the reply" : "Send");
    this.#button.classList.toggle("stop", this.#busy);
    fill(this.#button, icon(this.#busy ? "stop" : "send"));
  }
}
