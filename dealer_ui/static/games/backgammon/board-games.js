// @ts-check
// The games that are played on a board, and what each gives to the screens that they share.

/**
 * @typedef {{ name: string, unit: string, number: number }} Sitting Or a chouette: any past one.
 *
 * @typedef {object} BoardGame
 * @property {string} unit What its sittings are called, such as "Chouette".
 * @property {(state: Api.State) => Standing} standing
 * @property {(badge: Element) => RecallHeading} recallHeading
 * @property {(before: any, after: any, events: Api.Event[]) => string[]} costs
 *   What a command would pay or discard, from the game's view before and after it.
 * @property {(at: Sitting, line: Api.SheetGame) => Ruling[]} rulings On one of its games.
 * @property {(at: Sitting, sheet: Api.ScoreSheet) => unknown} [paymentsKey]
 * @property {(at: Sitting, settling: Api.Settling, number: number) => unknown} [settlingRow]
 *
 * @typedef {object} Standing
 * @property {number} count How many sittings there have been.
 * @property {number} number The latest on the table.
 * @property {number} lastGame The latest that has begun in it, or 0.
 *
 * @typedef {{ element: Element, show: (frame: Api.RecallFrame) => object }} RecallHeading
 * @typedef {{ label: string, onTap: () => Promise<unknown> }} Ruling
 */

/** @type {Record<string, BoardGame>} */
export const BOARD_GAMES = {};

/**
 * A route that every game on a board has, under its own name.
 * @template {string} Url
 * @param {string} name
 * @param {Url} url
 */
export const routeOf = (name, url) => /** @type {Url} */ (`/${name}${url}`);
