import { once } from "node:events";
import { createServer } from "node:http";
import { connect, createServer as createRelay } from "node:net";
/** @import { AddressInfo, Server, Socket } from "node:net" */

// Rules that would wreck any widget that they reached.
const rudeStyles = `html { font-size: 40px; background: #f4efe6; color: #222 } body { font: 18px Georgia; margin: 32px; letter-spacing: 2px; text-transform: uppercase }
  div, button, textarea, p, dialog, troupe-chat { color: red !important; font-size: 50px !important; line-height: 4 !important }`;

const picture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 90"><path d="M8 72 45 18l37 54z" fill="#d9772b"/><path d="m33 72 12-30 12 30z" fill="#5b2f0e"/></svg>`;

/** A shop's own site, with a strict policy. Its page embeds the widget, with the query as data attributes. */
export async function shopSite() {
  const site = { origin: "", gateway: "", asked: /** @type {string[]} */ ([]), stop: () => server.close().closeAllConnections() };
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", site.origin);
    site.asked.push(pathname);
    if (pathname === "/site.css") return response.setHeader("Content-Type", "text/css").end(rudeStyles);
    if (pathname.endsWith(".svg")) return response.setHeader("Content-Type", "image/svg+xml").end(picture);
    const gateway = searchParams.get("gateway") ?? site.gateway;
    const data = [...searchParams].map(([name, value]) => `data-${name}="${value}"`).join(" ");
    response.setHeader("Content-Type", "text/html; charset=utf-8");
    response.setHeader("Content-Security-Policy",
      `default-src 'none'; style-src 'self'; img-src 'self'; script-src ${gateway}; connect-src ${gateway}; require-trusted-types-for 'script'`);
    response.end(`<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>A shop</title>
      <link rel="stylesheet" href="/site.css"><script src="${gateway}/widget.js" ${data}></script><main><h1>A shop</h1></main>`);
  });
  site.origin = await listen(server);
  return site;
}

/**
 * Passes connections on to an address, until they are cut.
 * @param {string} address
 */
export async function flakyNetwork(address) {
  /** @type {Set<Socket>} */
  const sockets = new Set();
  const cut = () => sockets.forEach((socket) => socket.destroy());
  const network = { address: "", down: false, cut, stop: () => (relay.close(), cut()) };
  const relay = createRelay((near) => {
    if (network.down) return void near.destroy();
    const far = connect(Number(new URL(address).port), "127.0.0.1");
    for (const socket of [near, far]) sockets.add(socket.on("error", () => {})); // a cut is meant
    near.pipe(far).pipe(near);
  });
  network.address = await listen(relay);
  return network;
}

/** @param {Server} server */
async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}`;
}
