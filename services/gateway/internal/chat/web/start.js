import { fill, h } from "./dom.js";
import { Gateway } from "./gateway.js";
import { launcher } from "./launcher.js";
import { Panel } from "./panel.js";
import { Store } from "./store.js";

/** @typedef {{name: string, color: string, greeting: string}} Look */

const chatTag = "troupe-chat";

/**
 * Defines the chat's element and, unless the script tag has data-inline, puts one in the corner.
 * @param {{look: Look, css: string}} settings
 */
export function start({ look, css }) {
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  if (customElements.get(chatTag)) return;
  // A site's policy can forbid style elements, but not a sheet that a script makes.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);

  customElements.define(chatTag, class extends HTMLElement {
    /** @type {Panel | undefined} */
    panel;
    /** @type {string | undefined} A bearer token that is not to stand in the page. */
    token;

    connectedCallback() {
      if (this.shadowRoot) return void this.panel?.session.resume();
      const shadow = this.attachShadow({ mode: "open" });
      shadow.adoptedStyleSheets = [sheet];
      const root = shadow.appendChild(h("div", { class: "root", lang: "en" }));
      mountChat(this, root, new URL(".", script.src), { ...look, ...script.dataset, ...this.dataset });
    }

    disconnectedCallback() {
      this.panel?.session.close();
    }
  });

  if ("inline" in script.dataset) return;
  const corner = document.createElement(chatTag);
  corner.dataset.corner = "";
  if (document.body) document.body.append(corner);
  else document.addEventListener("DOMContentLoaded", () => document.body.append(corner));
}

/**
 * @param {HTMLElement & {panel?: Panel, token?: string}} host
 * @param {HTMLElement} root
 * @param {URL} address
 * @param {Look & DOMStringMap} options
 */
function mountChat(host, root, address, options) {
  const { team, key, theme, color } = options;
  root.style.setProperty("--accent", color);
  root.style.setProperty("--on-accent", inkOn(color));
  if (theme === "light" || theme === "dark") root.style.colorScheme = theme;

  /** @param {() => void} [close] */
  const makePanel = (close) => (host.panel = new Panel({
    look: options, team, close, page: "page" in options,
    gateway: new Gateway(address, host.token ?? key),
    store: new Store("forget" in options ? undefined : `troupe ${address} ${team ?? "shop"}`),
    onTurn: (turnId) => host.dispatchEvent(new CustomEvent("troupe-turn", { detail: { turnId } })),
  }));
  if ("corner" in options) return void fill(root, launcher(options.name, makePanel));
  const panel = makePanel();
  fill(root, panel.element);
  panel.begin();
  if ("page" in options && matchMedia("(pointer: fine)").matches) panel.composer.focus();
}

/**
 * Returns black or white, whichever has more contrast with a colour.
 * @param {string} color
 */
function inkOn(color) {
  const pen = /** @type {CanvasRenderingContext2D} */ (h("canvas").getContext("2d"));
  pen.fillStyle = color; // it reads back as #rrggbb
  const [red, green, blue] = [1, 3, 5].map((at) => ((parseInt(String(pen.fillStyle).slice(at, at + 2), 16) / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff";
}
