/** @import { Gateway } from "../../chat/web/gateway.js" */
/** @import { Approval, Usage } from "../../chat/web/types.js" */

/**
 * @typedef {object} Context What a view is given. It lasts until the operator leaves the view.
 * @property {Gateway} gateway
 * @property {AbortSignal} signal
 * @property {string} id What follows the view's name in the address.
 * @property {URLSearchParams} query
 * @property {string} traceUrl
 * @property {(path: string) => Promise<any>} get Reads with parseExactly.
 * @property {(name: string, query: Record<string, string>) => Promise<any>} list Reads from the digest of the journal.
 * @property {(load: () => Promise<number | void>) => () => void} watch Loads now, and again after the
 *   milliseconds that load returns, if any. The function that it returns loads again at once.
 */

/**
 * @typedef {{name: string, version: number, description?: string, public?: boolean, mermaid?: string}} Team
 * @typedef {{code: string, message: string}} Fault
 * @typedef {{path: string, node: string, step: number, agent?: string, input?: unknown, output?: unknown,
 *   error?: Fault, usage?: Usage, notes?: Record<string, string>, took_ns?: number}} Task
 * @typedef {{kind: string, at: string, task?: Task, result?: {error?: Fault}}} JournalEvent
 * @typedef {{turn_id: string, number: number, team: string, status: string, usage: Usage, trace_id: string,
 *   created_at: string, ended_at?: string, approvals?: Approval[]}} InnerTurn
 * @typedef {{turn: InnerTurn, version: number, path: string[][] | null, events: JournalEvent[] | null,
 *   pending?: Task[], mermaid?: string}} Inspection
 */

export {};
