// The routes, read from the service's own OpenAPI description.

import { address, get, request } from "./api.js";
import { html } from "./dom.js";
import { button } from "./parts.js";

const LONGEST_ANSWER = 6_000;

export async function referenceView(_, { revision }) {
  const [description, samples] = await Promise.all([request("openapi.json"), sampleValues(revision)]);
  const { info, paths, components } = await description.json();
  const resolve = (schema) => (schema.$ref ? components.schemas[schema.$ref.split("/").pop()] : schema);
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => route(method, path, operation, resolve, samples)),
  );
  const lead = html(
    "p.lead",
    info.summary,
    " A GET takes its parameters in the address, and a POST in a JSON body. ",
    components.securitySchemes
      ? "Every route but /api/health needs this service's token, in the header that the examples show."
      : "This service needs no token. One that has a token takes it as “Authorization: Bearer TOKEN”.",
    " The schemas are in ",
    html("a", { href: "openapi.json" }, "openapi.json"),
    ".",
  );
  return { title: "API", element: html("div.page.narrow", html("h1", "HTTP API"), lead, routes) };
}

/** Values from this base, by the parameter's name, so that every example works. */
async function sampleValues(revision) {
  const [{ term: a }, { term: b } = { term: a }] = await get("terms", { top: 2 });
  const { examples } = await get("term", { word: a });
  const text = examples.map((example) => example.text).join(" ") || a;
  const edits = [{ id: a, decision: "accept" }];
  return {
    a,
    b,
    word: a,
    query: a,
    question: `${a} ${b}?`,
    pairs: [[a, b]],
    text,
    top: 3,
    depth: 1,
    format: "solr",
    edits,
    revision,
  };
}

/** A request as it is sent, and a button that sends it unless it would change the base. */
function example(method, path, fields, secured, samples) {
  const shown = fields.filter(({ name, required }) => required || ["query", "top", "depth"].includes(name));
  const values = Object.fromEntries(shown.map(({ name }) => [name, samples[name]]));
  const body = method === "post" ? values : undefined;
  const target = address(path.replace("/api/", ""), body ? {} : values).replace(/\?$/, "");
  const lines = [
    `${method.toUpperCase()} /${target}`,
    secured && "Authorization: Bearer TOKEN",
    body && `Content-Type: application/json\n\n${JSON.stringify(body)}`,
  ];
  const answer = html("pre", { hidden: true, tabindex: 0 });
  const written = async (response) =>
    response.headers.get("Content-Type").includes("json")
      ? JSON.stringify(await response.json(), null, 2)
      : response.text();
  const send = async () => {
    const text = await request(target, body).then(written, (failure) => failure.message);
    answer.textContent = text.length > LONGEST_ANSWER ? `${text.slice(0, LONGEST_ANSWER)}\n…` : text;
    answer.hidden = false;
  };
  return [html("pre", lines.filter(Boolean).join("\n")), !values.edits && button("Try it", send), answer];
}

function route(
  method,
  path,
  { description, parameters = [], requestBody, responses, security },
  resolve,
  samples,
) {
  const schemaOf = ({ content }) => resolve(content?.["application/json"].schema ?? { type: "a file" });
  const { properties = {}, required = [] } = requestBody ? schemaOf(requestBody) : {};
  const fields = Object.entries(properties).map(([name, schema]) => ({
    name,
    schema,
    required: required.includes(name),
  }));
  const rows = [...parameters, ...fields].map(({ name, schema, required }) => {
    const usual = required ? "Required." : String(schema.default ?? "") && `Default: ${schema.default}.`;
    const notes = [schema.description, usual].filter(Boolean).join(" ");
    return [
      html("dt", html("code", name)),
      html("dd", html("code.quiet", shape(schema, resolve)), " ", notes),
    ];
  });
  return html(
    "article.route",
    html("h3", html("code", html("span.quiet", method.toUpperCase()), " ", path)),
    html(
      "p",
      description.split("`").map((piece, place) => (place % 2 ? html("code", piece) : piece)),
    ),
    html(
      "dl",
      rows,
      html("dt.quiet", "answer"),
      html("dd", html("code.quiet", shape(schemaOf(responses[200]), resolve))),
    ),
    example(method, path, [...parameters, ...fields], security, samples),
  );
}

/** Write a schema in brief, as in "{id, units: [{term, start, end}]}". */
function shape(reference, resolve) {
  const { anyOf, enum: values, items, prefixItems, properties, type } = resolve(reference);
  const brief = (schema) => shape(schema, resolve);
  const entry = ([name, schema]) => (brief(schema).includes("{") ? `${name}: ${brief(schema)}` : name);
  if (anyOf) return brief(anyOf[0]);
  if (values) return values.join(" | ");
  if (type === "array") return `[${(prefixItems ?? [items]).map(brief).join(", ")}]`;
  return properties ? `{${Object.entries(properties).map(entry).join(", ")}}` : type;
}
