import { priceText } from "../../../chat/web/cards.js";
import { fill, h } from "../../../chat/web/dom.js";
import { count, moment, number } from "../format.js";
import { action, card, facts, faultLine, heading, table } from "../parts.js";
/** @import { Citation } from "../../../chat/web/types.js" */
/** @import { Context } from "../types.js" */

/**
 * @typedef {{id: string, title: string, currency?: string, url?: string, image?: string, variants: {price: string, in_stock: boolean}[]}} Product
 * @typedef {{products: number, variants: number, passages: number, teams: number, files: string[] | null, sample: {products: Product[], passages: Citation[]}}} Loaded
 */

/** @param {Context} context */
export function shop({ gateway, get, watch }) {
  const [current, result, fault] = [h("div", { class: "current" }), h("div", { class: "stack" }), faultLine()];
  const reload = watch(async () => {
    const { demo, products, passages, teams, loaded_at } = await get("v1/shop");
    fill(current, facts([["In service", demo ? "Demo shop" : "Your shop"], ["Products", number(products)], ["Passages", number(passages)],
      ["Team files", number(teams)]], "tiles"),
    loaded_at && h("p", { class: "faint" }, `Loaded ${moment(loaded_at)}`));
  });

  const form = uploadForm();
  form.addEventListener("input", () => fill(result));
  const preview = action("Preview", "primary", fault, async () => {
    fill(result);
    // What is published is what was previewed, whatever the form says by then.
    const { body, query } = readForm(form);
    const loaded = await gateway.json(`v1/shop?preview=true&${query}`, { method: "PUT", body });
    const refusal = faultLine();
    const publish = action("Publish", "primary", refusal, async () => {
      await gateway.json(`v1/shop?${query}`, { method: "PUT", body });
      form.reset();
      fill(result, h("p", { class: "success", role: "status" }, "Published. Shoppers get answers from these files now."));
      reload();
    });
    fill(result, previewView(loaded, publish, refusal));
    result.firstElementChild?.scrollIntoView({ block: "center" });
  });
  form.append(fault, h("div", { class: "tools" }, preview));
  return [heading("Shop data", "Replace the catalog or the policies. Nothing changes until you publish."), current, card("Upload", form), result];
}

function uploadForm() {
  /** @type {(label: string, name: string, hint: string) => HTMLElement} */
  const files = (label, name, hint) => h("label", { class: "files" }, label, h("small", {}, hint), h("input", { type: "file", name, multiple: true }));
  /** @type {(label: string, name: string, placeholder: string) => HTMLElement} */
  const option = (label, name, placeholder) => h("label", {}, label, h("input", { type: "text", name, placeholder }));
  return h("form", { class: "stack", submit: (event) => event.preventDefault() },
    h("div", { class: "fields" },
      files("Catalog", "catalog", "CSV, XLSX, JSON or XML"),
      files("Policies", "policies", "Markdown, text, HTML, PDF or DOCX"),
      files("Team files", "teams", "YAML")),
    h("details", {}, h("summary", {}, "How to read the catalog"), h("div", { class: "fields" },
      option("Currency", "currency", "USD"), option("Shop's address", "shop_url", "https://shop.example"),
      option("Decimal mark", "decimal", ". or ,"), option("Columns", "columns", "price=Retail; title=Item"))),
    h("p", { class: "faint" }, "Each kind of file replaces all of its kind, and the others stay. Any catalog or policy removes the whole demo shop."));
}

/** @param {HTMLFormElement} form */
function readForm(form) {
  const [body, query] = [new FormData(), new URLSearchParams()];
  for (const [name, value] of new FormData(form)) {
    if (value instanceof File) {
      if (value.name) body.append(name, value);
    } else if (name === "columns") {
      for (const mapping of value.split(";")) if (mapping.trim()) query.append("column", mapping.trim());
    } else {
      query.set(name, value.trim());
    }
  }
  if (body.keys().next().done) throw new Error("Choose at least one file.");
  return { body, query };
}

/**
 * @param {Loaded} loaded
 * @param {HTMLElement} publish
 * @param {HTMLElement} refusal
 */
function previewView({ files, products, passages, teams, sample }, publish, refusal) {
  return [
    card("How the files were read",
      h("ul", { class: "read" }, (files ?? []).map((line) => h("li", {}, line)), teams > 0 && h("li", {}, count(teams, "team file"))),
      refusal, h("div", { class: "tools" }, publish)),
    products > 0 && card(`Products: ${sample.products.length} of ${number(products)}`,
      table(["Title", "~Id", "~Has", "~#Variants in stock", "#From"], sample.products.map(productRow), "")),
    passages > 0 && card(`Passages: ${sample.passages.length} of ${number(passages)}`,
      table(["Section", "Text"], sample.passages.map(({ source, section, text }) => [[h("b", {}, section), h("p", { class: "faint" }, source)], h("p", { class: "passage" }, text)]), "")),
  ];
}

/** @param {Product} product */
function productRow({ id, title, currency, url, image, variants }) {
  const cheapest = variants.reduce((a, b) => (Number(b.price) < Number(a.price) ? b : a));
  return [title, h("code", {}, id), [url && "link", image && "picture"].filter(Boolean).join(", ") || "–",
    `${variants.filter((variant) => variant.in_stock).length} of ${variants.length}`, priceText(cheapest.price, currency)];
}
