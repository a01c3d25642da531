// Bots reply in milliseconds. This holds each reply back for a moment, so that people can follow it.

/** @import {Scene} from "./protocol.js" */

const PAUSE_MS = 650;
/** Most detectors answer within this time, and then the scene without their answer is never shown. */
const INTERIM_MS = 120;

export class Pacer {
  /** @param {Scene} first @param {(scene: Scene) => void} show */
  constructor(first, show) {
    this.show = show;
    this.revision = first.revision;
    /** @type {Scene[]} */
    this.waiting = [];
    this.timer = 0;
    this.interimTimer = 0;
  }

  /** @param {Scene} scene */
  receive(scene) {
    clearTimeout(this.interimTimer);
    if (scene.interim && !scene.pause) {
      this.interimTimer = window.setTimeout(() => this.skipTo(scene), INTERIM_MS);
      return;
    }
    const isNew = scene.revision !== this.revision;
    // A cell that plays many moves sends only some of their scenes, and is not to be waited for.
    const isRushing = this.waiting.length > 0 && scene.revision > this.revision + 1;
    if (!scene.pause || isRushing || (!isNew && !this.waiting.length)) {
      this.skipTo(scene);
      return;
    }
    this.revision = scene.revision;
    if (!isNew) this.waiting.pop();
    this.waiting.push(scene);
    this.timer ||= window.setTimeout(() => this.next(), PAUSE_MS);
  }

  /** @param {Scene} scene */
  skipTo(scene) {
    this.stop();
    this.revision = scene.revision;
    this.show(scene);
  }

  next() {
    const scene = this.waiting.shift();
    this.timer = this.waiting.length ? window.setTimeout(() => this.next(), PAUSE_MS) : 0;
    if (scene) this.show(scene);
  }

  stop() {
    clearTimeout(this.timer);
    clearTimeout(this.interimTimer);
    this.timer = 0;
    this.waiting = [];
  }
}
