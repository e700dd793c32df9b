// What the tabs and the workers of the site say to each other.

import type {AppEvent} from '../protocol.js'

/** What a tab asks of the engine. A command is JSON. */
export type Request =
  | {type: 'connect' | 'disconnect' | 'export'}
  | {type: 'command', json: string}
  | {type: 'import' | 'network', file: File}

/** What the engine tells a tab. */
export type Report =
  | {type: 'events', events: AppEvent[]}
  /** Why the latest changes are not in the database, or nothing. */
  | {type: 'storage', trouble: string}
  /** It answers an export, an import or a network. */
  | {type: 'done', words: string, archive?: Blob}
  /** The engine has stopped. After a crash another can be started. */
  | {type: 'stopped', words: string, isACrash: boolean}

export type ToEngine = {type: 'start', database: string, query: string} | {type: 'request', tab: string, request: Request}

/** Without a tab, it is for all of them. */
export type FromEngine = {tab?: string, report: Report}

/** Each `run` of an engine has an id, so that nothing that was meant for one reaches the next. */
export type BetweenTabs =
  | {type: 'who'}
  | {type: 'leading', run: string, build: string}
  | {type: 'request', run: string, tab: string, request: Request}
  | ({type: 'report', run: string} & FromEngine)

/** A file of the data folder. Only a small one is held in memory. */
export type Stored = {contents: Uint8Array<ArrayBuffer> | Blob, modified: number}

/** An assistant then gets its orders through the port, and answers there. */
export type ToAssistant = {port: MessagePort, module: WebAssembly.Module, query: string, networks: [string, Stored][]}

/** What the engine asks of the page that has started it. */
export type AboutAssistants = {type: 'start assistant', start: ToAssistant} | {type: 'end assistants'}
