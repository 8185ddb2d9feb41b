/** What this device is mostly pointed at with, so that a prompt can speak of it. */

export const BY_TOUCH = matchMedia("(pointer: coarse)").matches;

/** The word for pressing, to begin a sentence. */
export const PRESS = BY_TOUCH ? "Tap" : "Click";
