// Sorts the points into the legend's colours.

const PALETTE = [
  "#1f6fb5", "#e8790f", "#1a9260", "#cc2f36", "#8250b8", "#17a9c2",
  "#d9559f", "#8a5a36", "#9aa616", "#1d3461", "#e0b000", "#7d1f4b",
];
const OTHERS = "#7f9094";
const NONE = "#b5c1c4";

/** The largest groups get a colour each; `attribute` is "topic" or "portal". */
export function groupPoints(points, attribute) {
  const byName = Map.groupBy(points, (point) => point[attribute]);
  const named = [...byName]
    .filter(([name]) => name !== null)
    .sort(([a, ours], [b, theirs]) => theirs.length - ours.length || a.localeCompare(b));
  return [
    ...named.slice(0, PALETTE.length).map(([name, members], rank) => ({ name, members, colour: PALETTE[rank] })),
    {
      name: attribute === "topic" ? "Outros temas" : "Outros portais",
      members: named.slice(PALETTE.length).flatMap(([, members]) => members),
      colour: OTHERS,
    },
    { name: "Sem tema de segurança", members: byName.get(null) ?? [], colour: NONE },
  ].filter((group) => group.members.length > 0);
}
