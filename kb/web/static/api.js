// Calls to the service.

import { queryOf } from "./links.js";

const TOKEN = "kb-token";
/** A closing sentence that names an option or a command, which nobody can give in a page. */
const ADVICE = /(?<=\.) [^."]*(`\w+=[^`]*`|pip install).*$/s;

export class Failure extends Error {
  constructor(status, message) {
    super(message.replace(ADVICE, ""));
    this.status = status;
  }
}

/** Keep the token for this tab only, and out of every link. */
export const rememberToken = (token) => sessionStorage.setItem(TOKEN, token);
export const hasToken = () => sessionStorage.getItem(TOKEN) !== null;

export async function request(path, body) {
  const headers = { "Content-Type": "application/json" };
  if (hasToken()) headers.Authorization = `Bearer ${sessionStorage.getItem(TOKEN)}`;
  const options = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const response = await fetch(path, { headers, ...options }).catch(() => {
    throw new Failure(0, "The service does not answer.");
  });
  if (response.ok) return response;
  const { error = response.statusText } = await response.json().catch(() => ({}));
  throw new Failure(response.status, error);
}

export const address = (route, parameters) => `api/${route}?${queryOf(parameters)}`;
export const get = async (route, parameters) => (await request(address(route, parameters))).json();
export const post = async (route, body) => (await request(`api/${route}`, body)).json();

/** For `.catch`: pass on the failure as a value if the question was at fault, so that its form can stay. */
export function refused(error) {
  if (error.status >= 400 && error.status < 500 && error.status !== 401) return error;
  throw error;
}
