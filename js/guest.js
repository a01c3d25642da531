// The entry point for a guest's page: a form to join, and then the same view as in the notebook.
import { nothing, render } from "lit-html";
import { Connection } from "./connection.js";
import { door } from "./room/door.js";
import { Line } from "./room/line.js";
import { View } from "./view.js";

/** @import {Drawn, Frame, OwnParts, Request, Scene} from "./protocol.js" */
/** @import {Setting} from "./room/door.js" */

/** @type {Setting} */
const setting = JSON.parse(document.getElementById("setting")?.textContent ?? "");
const [doorway, table] = ["door", "board"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));

/** The room calls a few requests by another name, and takes no others. @type {Record<string, string>} */
const RENAMED = { undo: "cancel", puzzle: "again", clear: "again" };
const AS_THEY_ARE = ["move", "choose", "next_round", "select"];

let linkCode = new URLSearchParams(location.search).get("code");
/** @type {?{view: View, connection: Connection}} */
let board = null;
/** What the room sent last. It sends a frame or a scene only when that has changed. */
const latest = /** @type {{frame: Frame, scene: Drawn, own: OwnParts}} */ ({});

/** @param {Request} request */
function send(request) {
  const renamed = RENAMED[request.type];
  if (!board || !(renamed || AS_THEY_ARE.includes(request.type))) return;
  const envelope = { id: board.connection.expect(request), revision: board.view.scene.revision };
  line.send({ ...(renamed ? { type: renamed } : request), ...envelope });
}

/** @param {Partial<typeof latest>} letter */
function onLetter(letter) {
  const { frame, scene: shared, own } = Object.assign(latest, letter);
  const scene = /** @type {Scene} */ ({ ...shared, ...own, projector: false });
  if (board && board.view.scene.mode !== scene.mode) removeBoard();
  if (!board) {
    render(nothing, doorway);
    const view = new View(table, frame, scene, send);
    board = { view, connection: new Connection(view, null) };
  }
  const wasDue = board.view.scene.task?.due;
  board.connection.receive(scene);
  board.view.show(frame, scene);
  if (scene.task?.due && !wasDue) scrollTo(0, 0);
}

function removeBoard() {
  board?.view.remove();
  board = null;
}

/** @param {string} reason The sentence to show, if any. */
function showDoor(reason, isWaiting = false) {
  removeBoard();
  if (reason === "code_is_wrong") linkCode = null;
  /** @param {string} name @param {string} code */
  const join = (name, code) => {
    showDoor("", true);
    line.open({ type: "join", name, code: linkCode ?? code });
  };
  const words = latest.frame?.words ?? setting.words;
  render(door({ ...setting, words }, { reason, isWaiting, asksCode: !linkCode }, join), doorway);
}

const line = new Line({
  onLetter,
  onEnd: showDoor,
  onLost: () => board?.view.update({ disconnected: true, waiting: false, unanswered: [] }),
});
showDoor("", line.comeBack());
