import { fill, h } from "../../chat/web/dom.js";
import { Gateway, statusOf } from "../../chat/web/gateway.js";
import { action, faultLine } from "./parts.js";
import { logo, openShell } from "./shell.js";

// The token lasts as long as the tab. It is never a cookie, so no other site can make use of it.
const tokenKey = "troupe operator";

/** @param {string} token */
async function signIn(token) {
  const gateway = new Gateway(new URL(".", location.href), token);
  const settings = await gateway.json("console/api/settings").catch((error) => {
    throw statusOf(error) === 401 || statusOf(error) === 403 ? new Error("That is not the operator's token.") : error;
  });
  sessionStorage.setItem(tokenKey, token);
  openShell(gateway, settings.trace_url, signOut);
}

function signOut() {
  sessionStorage.removeItem(tokenKey);
  location.reload();
}

function askForToken(reason = "") {
  const fault = fill(faultLine(), reason);
  const input = h("input", { type: "password", autocomplete: "current-password", keydown: (event) => event.key === "Enter" && button.click() });
  const button = action("Sign in", "primary", fault, () => signIn(input.value.trim()));
  fill(document.body, h("main", { class: "sign-in" }, h("div", { class: "card" },
    logo(),
    h("h1", {}, "Sign in to the console"),
    h("p", {}, "Open the link that ", h("code", {}, "troupe serve"), " prints, or give the value of ", h("code", {}, "TROUPE_ADMIN_TOKEN"), "."),
    h("label", {}, "Operator's token", input), fault, button)));
  input.focus();
}

const linkedCode = () => new URLSearchParams(location.hash.slice(1)).get("code");

/** Returns the tab's token, or else trades the code of a printed link for one. */
async function findToken() {
  const [token, code] = [sessionStorage.getItem(tokenKey), linkedCode()];
  if (code) history.replaceState(null, "", "#/");
  if (!code) return token;
  const response = await fetch("console/api/sign-in", { method: "POST", body: JSON.stringify({ code }) });
  if (response.ok) return /** @type {string} */ ((await response.json()).token);
  if (token) return token;
  throw new Error("That link has been used or has expired. The token is in the file admin-token, in the data folder.");
}

// Opening the link in a tab that shows the console changes only the fragment.
addEventListener("hashchange", () => linkedCode() && location.reload());
findToken().then((token) => (token ? signIn(token) : askForToken())).catch((error) => askForToken(error.message));
