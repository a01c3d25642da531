// What Python sends (see drawing/frame.py, drawing/scene.py and widget/screen.py), and what a view keeps itself.

/**
 * @typedef {[number, number][]} Cells
 * @typedef {{x: number, y: number}} Point
 * @typedef {{name: string, row: number, column: number, card: string}} Square
 *
 * @typedef {object} Frame What stays the same from one move to the next.
 * @property {number} rows
 * @property {string[]} columns
 * @property {Square[]} squares
 * @property {string[]} cards
 * @property {{name: string, orientations: Cells[]}[]} shapes
 * @property {Record<string, string>} paths
 * @property {Record<string, string>} colors
 * @property {string} language
 * @property {Record<string, string>} languages
 * @property {Record<string, string>} words
 * @property {{title: string, text: string, shapes?: boolean}[]} rules
 * @property {number} largestFile
 * @property {string[]} levels
 * @property {Record<string, string[]>} seating The side of each seat, by the number of players.
 */

/**
 * @typedef {{side: string, squares: string[], outline: string, bridges: string}} Figure
 * @typedef {{name: string, shape: number, stand: "done" | "wanted" | "later", times: number}} Slot
 *   `shape` is a place in the scene's `ownShapes`, or without those in the frame's `shapes`.
 * @typedef {{side: string, score: number, done: number, goal: number, slots: Slot[]}} Side
 * @typedef {{name: string, given: string, bot: string, side: string, pile: number, discard: ?string,
 *   cards: ?string[]}} Seat
 * @typedef {{card: string, targets: string[], dead: boolean, swap: boolean}} HandCard
 * @typedef {{seat: number, playable: boolean, cards: HandCard[], direct: string[], captures: string[],
 *   claims: string[], forced: string[]}} Hand
 * @typedef {{squares: string[], outline: string, color: string, label: string}} Mark
 * @typedef {{cells: Record<string, [string, string]>, label: string, scale: string[], low: string,
 *   high: string}} Overlay
 * @typedef {{id: number, number: number, text: string, side: ?string, crowns: boolean, note: string,
 *   variation: boolean}} Entry
 * @typedef {{rows: (Entry & {others: Entry[]})[], current: number, comment: string, earlier: boolean,
 *   later: boolean}} MoveList
 * @typedef {{id: number, orientation: number, play: boolean, name: string, size: number, mask: string[],
 *   kernels: Cells[], responses: number[][][]}} Scan
 * @typedef {{number: number, count: number, difficulty: number, prompt: string, solved: boolean[],
 *   found: ?[number, number], shape: ?Cells[]}} Puzzle
 * @typedef {{text: string, tone: string}} Status
 */

/**
 * @typedef {object} Scene What to show now. The parts after `status` depend on the mode.
 * @property {"game" | "pad" | "replay" | "puzzle"} mode
 * @property {number} revision
 * @property {string} pawns A digit for each square of the frame: 0 for none, then red, blue and green.
 * @property {Figure[]} figures
 * @property {?{square: string, captured: ?string, forgot: boolean}} last
 * @property {Status} status
 * @property {boolean} [projector]
 * @property {string} [picture] The class of the still picture that stands in for this board.
 * @property {string} [title]
 * @property {?(number | string)} [level]
 * @property {?(number | string)} [nextLevel]
 * @property {Frame["shapes"]} [ownShapes] The shapes of a goal that is no level.
 * @property {number} [round]
 * @property {number} [turn]
 * @property {boolean} [autoCall]
 * @property {boolean} [freePlay]
 * @property {?{winner: ?string, text: string}} [result]
 * @property {Side[]} [sides]
 * @property {Seat[]} [seats]
 * @property {?Hand} [hand]
 * @property {?string} [curtain] Whose hand is behind the curtain.
 * @property {string} [showHands]
 * @property {string[]} [bots] The built-in bots.
 * @property {boolean} [botToMove]
 * @property {boolean} [replying] The bots are about to reply, so a click would come too early.
 * @property {boolean} [botsOnly]
 * @property {boolean} [pause] A bot's reply, to be shown after a moment.
 * @property {boolean} [canUndo]
 * @property {boolean} [canRedo]
 * @property {?string} [panel]
 * @property {{square: string, side: string, options: Figure[][], more: boolean}} [choice]
 * @property {{square: ?string, card: ?string, outline: string}} [hint]
 * @property {?{side: string, square: string, outline: string}[]} [threats]
 * @property {{move: string, text: string, outline: string, chance: number}[]} [analysis]
 * @property {(Omit<Figure, "bridges"> & {shape: string, crowned: boolean})[]} [standing]
 * @property {MoveList} [moves]
 * @property {string} [comment] The comment on this position, where no field shows it.
 * @property {Mark[]} [marks]
 * @property {?Overlay} [overlay]
 * @property {string[][]} [drawings] A ring is one square, an arrow is two.
 * @property {string[]} [selected]
 * @property {?{name: string, text: string, failed: boolean}} [watch]
 * @property {?Scan} [scan]
 * @property {Puzzle} [puzzle]
 */

/**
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
 * @property {?("menu" | "rules" | "new")} dialog
 * @property {?Draft} draft The new game that is being filled in.
 * @property {boolean} picking
 * @property {string} brush A side, "erase" or "crown".
 * @property {?{side: ?string, squares: string[], sent?: boolean}} stroke
 * @property {?string[]} arrow
 * @property {?string} crownAt
 * @property {string[]} preview Outlines of what is being pointed at beside the board.
 * @property {?number} deleting
 * @property {boolean} playing
 * @property {number} speed
 * @property {{id: number, orientation: number, step: number, playing: boolean, speed: number}} scan
 * @property {boolean} disconnected
 */

/**
 * @typedef {{type: string} & Record<string, unknown>} Request
 * @typedef {(request: Request, buffers?: ArrayBuffer[]) => void} Send
 * @typedef {import("lit-html").TemplateResult | typeof import("lit-html").nothing} Markup
 */

export {};
