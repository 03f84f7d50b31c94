import { h } from "./dom.js";
import { icon } from "./icons.js";
/** @import { Panel } from "./panel.js" */

/**
 * A button in the page's corner that opens the chat. Nothing is fetched until it does.
 * @param {string} name
 * @param {(close: () => void) => Panel} makePanel
 */
export function launcher(name, makePanel) {
  /** @type {Panel | undefined} */
  let panel;
  const phone = matchMedia("(max-width: 520px), (max-height: 480px)");
  const dialog = h("dialog", { "aria-label": name, close: closed, keydown: keepKey, keyup: keepKey, keypress: keepKey });
  const button = h("button", { class: "launcher primary", "aria-label": `Open the chat: ${name}`, "aria-haspopup": "dialog", click: open }, icon("chat"));

  function open() {
    // Where the chat fills the screen, the page behind it must be out of reach.
    if (phone.matches) dialog.showModal();
    else dialog.show();
    button.hidden = true;
    if (!panel) {
      panel = makePanel(() => dialog.close());
      dialog.append(panel.element);
      panel.begin();
    }
    if (phone.matches) panel.transcript.element.focus();
    else panel.composer.focus();
  }

  function closed() {
    button.hidden = false;
    button.focus();
  }

  /**
   * A site's own shortcuts cannot see that a shopper is typing in a shadow tree.
   * @param {KeyboardEvent} event
   */
  function keepKey(event) {
    event.stopPropagation();
    if (event.type === "keydown" && event.key === "Escape" && !event.isComposing) dialog.close();
  }

  return [button, dialog];
}
