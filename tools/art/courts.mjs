// Prints the cards of @letele/playing-cards, which are React components, as a JSON object of SVG documents.
import { readFileSync } from "node:fs";

const attribute = ([name, value]) => {
  const svgName = name === "xlinkHref" ? "href" : name.replace(/^(stroke|fill)([A-Z])/, (_, a, b) => `${a}-${b.toLowerCase()}`);
  return value === undefined ? "" : ` ${svgName}="${value}"`;
};
globalThis._extends = Object.assign;
globalThis.React = {
  createElement: (tag, props, ...children) =>
    `<${tag}${Object.entries(props ?? {}).map(attribute).join("")}>${children.join("")}</${tag}>`,
};

const source = readFileSync(process.argv[2], "utf8").replace(/^import .*$/gm, "");
const cards = await import(`data:text/javascript,${encodeURIComponent(source)}`);
console.log(JSON.stringify(Object.fromEntries(Object.entries(cards).map(([name, card]) => [name, card({})]))));
