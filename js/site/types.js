// The parts of JupyterLite and of a notebook file that the site uses. JupyterLite brings the real things at run time.

/**
 * @typedef {{output_type: string, data?: Record<string, unknown>}} Output
 * @typedef {{exercise?: number | string, role?: string, discuss?: number, question?: string}} Purpose
 * @typedef {object} Cell
 * @property {string} cell_type
 * @property {string | string[]} source
 * @property {{touche?: Purpose, touche_site?: {given: string}}} metadata `given` is the text that the teacher gave.
 * @property {string} [id]
 * @property {Output[]} [outputs]
 * @property {number | null} [execution_count]
 * @property {Record<string, unknown>} [attachments]
 * @typedef {{cells: Cell[], metadata: {touche_site?: {file: string, edition: string}}}} Notebook
 */

/**
 * @typedef {object} Entry A file or a folder.
 * @property {string} name
 * @property {string} path
 * @property {string} type
 * @property {string} format
 * @property {string} mimetype
 * @property {string} last_modified
 * @property {any} content
 * @typedef {{content?: boolean, type?: string, format?: string}} Wish
 * @typedef {object} Files
 * @property {(path: string, wish?: Wish) => Promise<Entry>} get
 * @property {(path: string, entry: Partial<Entry>) => Promise<Entry>} save
 * @property {(path: string) => Promise<void>} delete
 * @property {Signal<{oldValue: {path: string} | null, newValue: {path: string} | null}>} fileChanged
 * @typedef {Files & {storage: Promise<Store<Entry>>, checkpoints: Promise<Store<Entry[]>>}} Drive
 */

/**
 * @template T
 * @typedef {object} Store A table in the browser's database.
 * @property {() => Promise<string[]>} keys
 * @property {(key: string) => Promise<T | null>} getItem
 * @property {(key: string, value: T) => Promise<T>} setItem
 */

/**
 * @template T
 * @typedef {{connect: (listener: (sender: unknown, news: T) => void) => void}} Signal
 */

/**
 * @typedef {object} OpenDocument
 * @property {string} path
 * @property {{dirty: boolean, toJSON: () => unknown, toString: () => string}} model
 * @property {Entry} contentsModel
 * @property {boolean} isReady
 * @property {() => Promise<void>} save
 * @property {() => Promise<void>} revert
 * @property {Signal<void>} disposed
 * @property {{session?: {kernel?: {id: string}}, restartKernel: () => Promise<void>}} sessionContext
 */

/**
 * @typedef {{header: {msg_type: string}, parent_header: {msg_id?: string}, content: any}} KernelMessage
 * @typedef {{id: string, location: string, sendMessage: (message: KernelMessage) => void}} KernelOptions
 * @typedef {object} Kernel
 * @property {Worker} _worker
 * @property {(message: KernelMessage) => Promise<void>} handleMessage
 * @property {(message: KernelMessage) => Promise<void>} commMsg
 * @property {Signal<void>} disposed
 */

/**
 * @typedef {Map<string, Uint8Array | "folder" | null>} FileChanges By path. What was deleted is null.
 * @typedef {{stopSign: string, files?: FileChanges, folder?: string}} Briefing It goes ahead of each request to Python.
 */

export {};
