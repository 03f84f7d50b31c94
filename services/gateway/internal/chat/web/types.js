/**
 * @typedef {{id: string, title: string, price: string, currency: string, in_stock: boolean, url: string, image: string}} Card
 * @typedef {{source: string, document?: string, section: string, text: string}} Citation
 * @typedef {{id: string, to: string, text: string, open?: boolean, action?: string, arguments?: unknown}} Approval
 * @typedef {{input_tokens: number, output_tokens: number, cost_micros?: number}} Usage
 * @typedef {{url: string, preview: HTMLCanvasElement}} Photo
 */

/**
 * @typedef {object} Turn A turn as the gateway shows it.
 * @property {string} conversation_id
 * @property {string} turn_id
 * @property {string} status
 * @property {string} message
 * @property {string} reply
 * @property {Card[]} products
 * @property {Citation[]} citations
 * @property {string[]} notices
 * @property {number} [photos]
 * @property {Approval[]} [approvals]
 * @property {string} [progress] The last line of progress. Only the browser keeps it.
 */

/**
 * Reports whether a team is at work on a turn, or is about to be.
 * @param {{status: string}} turn
 */
export function isActive(turn) {
  return turn.status === "queued" || turn.status === "running";
}
