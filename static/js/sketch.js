// The pizza box: tokens by pointer or keys, and for the Storyteller walls, ditches and labels.
import { redraw } from "./live.js";
import { send } from "./posting.js";

const [WIDTH, HEIGHT, STEP, MOST_POINTS] = [400, 300, 10, 40];
const ARROWS = { ArrowLeft: [-STEP, 0], ArrowRight: [STEP, 0], ArrowUp: [0, -STEP], ArrowDown: [0, STEP] };
const SIZES = ["small", "medium", "large", "huge"];
const RESIZING = { "+": 1, "=": 1, "-": -1 };
let gesture = null;
let settling = null;

const box = () => document.getElementById("box");
const tool = () => document.querySelector("[name=tool]:checked")?.value ?? "move";
const within = (value, most) => Math.round(Math.min(most - 12, Math.max(12, value)));
const inside = (x, y) => [within(x, WIDTH), within(y, HEIGHT)];
const isLabel = (element) => element.matches("text[data-mark]");

// Only the Storyteller's tokens name a squad.
const bySquad = (piece, event) => Boolean(piece.dataset.squad) && (event.shiftKey || tool() === "squad");
const squadOf = (piece) => [...box().querySelectorAll(`[data-squad="${piece.dataset.squad}"]:not(.down)`)];

function pointOf(event) {
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(box().getScreenCTM().inverse());
  return inside(point.x, point.y);
}

function placeOf(piece) {
  if (isLabel(piece)) return [+piece.getAttribute("x"), +piece.getAttribute("y")];
  return piece.getAttribute("transform").match(/-?\d+/g).map(Number);
}

function put(piece, [x, y]) {
  if (!isLabel(piece)) return piece.setAttribute("transform", `translate(${x} ${y})`);
  piece.setAttribute("x", x);
  piece.setAttribute("y", y);
}

// A squad is in hand by its middle, where it will form up.
function middleOf(pieces) {
  const middle = (values) => (Math.min(...values) + Math.max(...values)) / 2;
  return [0, 1].map((axis) => Math.round(middle(pieces.map((piece) => placeOf(piece)[axis]))));
}

function carry(pieces, to) {
  const from = middleOf(pieces);
  for (const piece of pieces) put(piece, placeOf(piece).map((value, axis) => value + to[axis] - from[axis]));
}

// On a phone a token is caught from well outside its edge, so the reach of two may overlap.
function pieceAt(event) {
  const under = document.elementsFromPoint(event.clientX, event.clientY);
  const tokens = under.map((each) => each.closest("[data-token]")).filter(Boolean);
  const [x, y] = pointOf(event);
  const away = (token) => Math.hypot(placeOf(token)[0] - x, placeOf(token)[1] - y);
  return tokens.sort((one, other) => away(one) - away(other))[0] ?? event.target.closest("text[data-mark]");
}

function inHand(piece, event) {
  return bySquad(piece, event) && !piece.matches(".down") ? squadOf(piece) : [piece];
}

function resized(piece, steps, squad) {
  const size = SIZES[(SIZES.indexOf(piece.dataset.size) + steps + SIZES.length) % SIZES.length];
  return { token: piece.dataset.token, size, squad };
}

function moved(pieces) {
  const [piece] = pieces;
  if (!isLabel(piece)) return { token: piece.dataset.token, to: middleOf(pieces), squad: pieces.length > 1 };
  return { mark: { kind: "label", points: [placeOf(piece)], text: piece.textContent }, erase: piece.id };
}

// While a piece is held, updates pass the diagram by. Letting go asks for them again.
async function letGo(change) {
  gesture = null;
  if (change) await send("sketch/", { change: JSON.stringify(change) });
  if (gesture || settling) return;
  box()?.removeAttribute("data-held");
  redraw("box");
}

document.addEventListener("pointerdown", (event) => {
  if (!event.target.closest("#box") || event.button) return;
  const piece = pieceAt(event);
  const mark = event.target.closest("[data-mark]");
  if (tool() === "erase") return mark && letGo({ erase: mark.id });
  if (tool() === "size") return piece?.dataset.size && letGo(resized(piece, 1, event.shiftKey));
  const moving = ["move", "squad"].includes(tool());
  if (moving && !piece) return;
  gesture = { pieces: moving && inHand(piece, event), points: [pointOf(event)] };
  if (!moving) {
    gesture.line = box().appendChild(document.createElementNS(box().namespaceURI, "polyline"));
    gesture.line.classList.add(tool());
  }
  box().toggleAttribute("data-held", true);
  box().setPointerCapture(event.pointerId);
});

document.addEventListener("pointermove", (event) => {
  if (!gesture || !box()) return;
  gesture.points.push(pointOf(event));
  if (gesture.pieces) carry(gesture.pieces, gesture.points.at(-1));
  else gesture.line.setAttribute("points", gesture.points.join(" "));
});

document.addEventListener("pointerup", () => {
  if (!gesture) return;
  const { pieces, points } = gesture;
  if (points.length < 2) return letGo(null);
  const every = Math.ceil(points.length / (MOST_POINTS - 1));
  const kept = [...points.filter((_, place) => place % every === 0), points.at(-1)];
  letGo(pieces ? moved(pieces) : { mark: { kind: tool(), points: kept } });
});

document.addEventListener("pointercancel", () => gesture && letGo(null));

// Chrome ignores touch-action on a part of an SVG, and would scroll the page in place of the drag.
document.addEventListener(
  "touchstart",
  (event) => event.target.closest("[data-token]") && event.preventDefault(),
  { passive: false },
);

document.addEventListener("keydown", (event) => {
  const piece = event.target.closest?.("[data-token], [data-mark]");
  if (piece?.matches("[data-mark]") && ["Delete", "Backspace"].includes(event.key)) return letGo({ erase: piece.id });
  if (piece?.dataset.size && RESIZING[event.key] && !event.ctrlKey && !event.metaKey) {
    return letGo(resized(piece, RESIZING[event.key], tool() === "squad"));
  }
  if (!piece || piece.matches("polyline") || !ARROWS[event.key]) return;
  event.preventDefault();
  const pieces = inHand(piece, event);
  const [[x, y], [across, down]] = [middleOf(pieces), ARROWS[event.key]];
  box().toggleAttribute("data-held", true);
  carry(pieces, inside(x + across, y + down));
  clearTimeout(piece.timer);
  settling = piece.timer = setTimeout(() => {
    settling = null;
    letGo(moved(pieces));
  }, 250);
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-label]")) return;
  event.preventDefault();
  letGo({ mark: { kind: "label", points: [[WIDTH / 2, HEIGHT / 2]], text: event.target.elements.label.value } });
  event.target.reset();
});
