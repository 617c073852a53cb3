// What the page has seen of each queue since it opened: its depth over time, and its rates.

import { svg } from "./dom.js";
import { count } from "./format.js";

/** @typedef {{time: number, depth: number}} Point */
/** @typedef {{time: number, entered: number, left: number}} Totals */
/** @typedef {{points: Point[], totals?: Totals, rateIn?: number, rateOut?: number}} Trend */

const [width, height] = [96, 20];
// Two looks that are closer than this, as after an action, would give a wild rate.
const shortestRatePeriod = 1000;

/** @type {Map<string, Trend>} */
const trends = new Map();

/** Keeps the ends, and the deepest point of each of a few equal periods. @param {Point[]} points */
function thinned(points) {
  const [first, last] = [points[0], points[points.length - 1]];
  /** @type {Map<number, Point>} */
  const peaks = new Map();
  for (const point of points.slice(1, -1)) {
    const period = Math.floor(((point.time - first.time) / (last.time - first.time)) * (width / 3));
    if (point.depth >= (peaks.get(period)?.depth ?? 0)) peaks.set(period, point);
  }
  return [first, ...peaks.values(), last];
}

/** @param {{Name: string, MessageCount: number, TotalIn?: string, TotalOut?: string}} queue @param {number} time */
export function observe({ Name, MessageCount: depth, TotalIn, TotalOut }, time) {
  const trend = trends.get(Name) ?? { points: [] };
  trends.set(Name, trend);
  const { points, totals: then } = trend;
  if (points.at(-1)?.depth === depth && points.at(-2)?.depth === depth) points.pop();
  points.push({ time, depth });
  if (points.length > width / 2) trend.points = thinned(points);

  if (TotalIn === undefined || (then && Math.abs(time - then.time) < shortestRatePeriod)) return;
  const now = (trend.totals = { time, entered: Number(TotalIn), left: Number(TotalOut) });
  const goesOn = then && time > then.time && now.entered >= then.entered && now.left >= then.left;
  trend.rateIn = goesOn ? (1000 * (now.entered - then.entered)) / (time - then.time) : undefined;
  trend.rateOut = goesOn ? (1000 * (now.left - then.left)) / (time - then.time) : undefined;
}

/** @param {Set<string>} names */
export function forgetAllBut(names) {
  for (const name of trends.keys()) {
    if (!names.has(name)) trends.delete(name);
  }
}

/** @param {string} name @returns {Trend} */
export const trendOf = (name) => trends.get(name) ?? { points: [] };

/** Depth, from 0 to the most that was seen. @param {string} name */
export function plot(name) {
  const { points } = trendOf(name);
  if (points.length === 0) return null;
  const [first, last] = [points[0], points[points.length - 1]];
  const peak = Math.max(...points.map((point) => point.depth));
  const isLevel = points.every((point) => point.depth === peak);
  const top = (isLevel ? 2 * peak : peak) || 1;
  /** @param {number} x @param {Point} point */
  const at = (x, point) => `${x.toFixed(1)},${(height - 1 - (point.depth / top) * (height - 4)).toFixed(1)}`;
  const along = points.map((point) => at(((point.time - first.time) / (last.time - first.time || 1)) * width, point));
  const line = [...along, at(width, last)].join(" ");
  const words = isLevel
    ? `Depth steady at ${count(peak)}`
    : `Depth from ${count(first.depth)} to ${count(last.depth)}, at most ${count(peak)}`;
  return svg(
    "svg",
    { class: isLevel ? "plot level" : "plot", viewBox: `0 0 ${width} ${height}`, role: "img" },
    svg("title", {}, words),
    svg("polygon", { points: `0,${height - 1} ${line} ${width},${height - 1}` }),
    svg("polyline", { points: line }),
  );
}
