// What a view keeps to itself. What Python sends and takes is in protocol.d.ts, which translate_protocol.py writes.

/** @import {Request, Status} from "./protocol.js" */

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{level: string, showHands: string, autoCall: boolean, freePlay: boolean,
 *   seats: {name: string, bot: string}[]}} Draft
 *
 * @typedef {object} Ui What one view keeps to itself.
 * @property {?number} picked The place in the hand of the picked card.
 * @property {boolean} called
 * @property {?Status} note Shown instead of the scene's status.
 * @property {?string} hover The square that was pointed at or focused since the last move.
 * @property {?string} pointerAt
 * @property {?string} cursor The square that has the keyboard's focus.
 * @property {?("menu" | "rules" | "new" | "open" | "earlier" | "slides" | "invite")} dialog
 * @property {?Draft} draft The new game that is being filled in.
 * @property {boolean} selecting
 * @property {string} brush A side, "erase" or "crown".
 * @property {?{side: ?string, squares: string[]}} stroke
 * @property {?string[]} arrow
 * @property {?string} crownAt
 * @property {string[]} preview Outlines of what is being pointed at beside the board.
 * @property {?number} deleting
 * @property {boolean} choiceCancelled Escape was pressed on a choice of crowning, and Python has not answered yet.
 * @property {?{node: number, label: string, start: string, sent: string}} comment The one that is being typed.
 * @property {?{name: string, content: ArrayBuffer}} file The saved game that waits to be opened.
 * @property {boolean} playing
 * @property {boolean} playingOut
 * @property {?import("./panels/make-puzzle.js").PuzzleDraft} puzzleDraft
 * @property {number} speed
 * @property {import("./panels/scan-state.js").ScanUi} scan
 * @property {{id: string, request: Request}[]} unanswered
 * @property {boolean} waiting An answer is taking long enough to say so.
 * @property {boolean} disconnected
 */

/**
 * @typedef {(request: Request, buffers?: ArrayBuffer[]) => void} Send
 * @typedef {import("lit-html").TemplateResult | typeof import("lit-html").nothing} Markup
 */

export {};
